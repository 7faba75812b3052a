"""Who is online, and who is in which room. This class knows one node; `RedisPresence` all."""

from collections import Counter


class Presence:
    def __init__(self) -> None:
        # Counts of sockets, since a player may have several tabs open.
        self._players: Counter[str] = Counter()
        self._rooms: dict[str, Counter[str]] = {}

    def connect(self, player: str) -> None:
        self._players[player] += 1
        self._player_changed(player)

    def disconnect(self, player: str) -> None:
        _count_down(self._players, player)
        self._player_changed(player)

    def enter(self, player: str, room: str) -> None:
        self._rooms.setdefault(room, Counter())[player] += 1
        self._room_changed(room)

    def exit(self, player: str, room: str) -> None:
        _count_down(self._rooms[room], player)
        if not self._rooms[room]:
            del self._rooms[room]
        self._room_changed(room)

    async def is_online(self, player: str) -> bool:
        return player in self._players

    async def online_count(self) -> int:
        return len(self._players)

    async def online_in(self, room: str) -> set[str]:
        return set(self._rooms.get(room, ()))

    async def run(self) -> None:
        """Keeps other nodes informed, where there are any."""

    def _player_changed(self, player: str) -> None:
        pass

    def _room_changed(self, room: str) -> None:
        pass


def _count_down(counts: Counter[str], key: str) -> None:
    counts[key] -= 1
    if counts[key] <= 0:
        del counts[key]
