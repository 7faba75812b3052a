"""Makes sealed races, seats those who start one, and keeps their tables up to date."""

from collections.abc import AsyncIterator, Callable, Sequence

import msgspec
from sqlalchemy import ColumnElement, delete, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.common.errors import RefusalError
from minearena.common.rates import RateLimit
from minearena.common.text import Text, counted, gettext
from minearena.engine.protocol import incoming
from minearena.engine.protocol.outgoing import PlayerName
from minearena.features.accounts.delisting import LATEST_TABLES
from minearena.features.clubs.access import require_role
from minearena.features.clubs.membership import hold_club
from minearena.features.sealed import attempts, permissions, records
from minearena.features.sealed.proposal import SealedProposal, race_from
from minearena.features.sealed.records import RACES, SealedRace
from minearena.features.sealed.tables import sealed_attempts, sealed_races
from minearena.node.feature import Hooks, Node, Service, export_of
from minearena.node.session import Session
from minearena.rooms.board_supply import draw_in_worker
from minearena.store.paging import pages_of
from minearena.store.players import hold_player
from minearena.store.results import FinishedGame

MAX_OPEN_FOR_A_HOST = 10
MAX_OPEN_FOR_A_CLUB = 20


class SealedRaces(Service):
    def __init__(self, node: Node) -> None:
        super().__init__(node)
        self._creations = RateLimit(
            gettext("new sealed races for a player"), per_minute=2, burst=20
        )
        self.hooks = Hooks(
            messages={incoming.Sealed: self._attempt},
            on_result=[self._record],
            on_void=[self._void],
            on_hold=[self._hold_or_release],
            on_delete=[_forget],
            on_guest_merge=[_move_hosted, attempts.move],
            on_club_delete=[_delete_clubs_races],
            room_guards=[permissions.refuse_spectators],
            table_topics=[_table_topics],
            exports={
                "sealed_races": _export_hosted,
                "sealed_attempts": export_of(sealed_attempts),
            },
        )

    async def create(self, host: PlayerName, proposal: SealedProposal) -> SealedRace:
        database, now_ms = self._node.database, self._node.clock.now()
        race = race_from(proposal, host.id, now_ms)
        # Here so that no board is drawn in vain, and again under the locks.
        async with database.read() as connection:
            await _require_may_create(connection, race, now_ms)
        self._creations.spend(host.id, now_ms)
        seed, board = await draw_in_worker(self._node.workers, race.settings)
        assert board is not None
        async with database.write() as connection:
            await hold_player(connection, host.id)
            if race.club_id:
                await hold_club(connection, race.club_id)
            await _require_may_create(connection, race, now_ms)
            await records.insert_race(connection, race, seed, board)
        self._node.topics.announce(race.topic)
        return race

    async def call_off(self, race_id: str, player_id: str) -> None:
        async with self._node.database.write() as connection:
            race = await records.require_race(connection, race_id, player_id)
            await records.hold_race(connection, race)
            if refusal := await permissions.why_not_call_off(connection, race, player_id):
                raise refusal
            await connection.execute(delete(sealed_races).filter_by(id=race.id))
        self._node.topics.announce(race.topic)

    async def _attempt(self, session: Session, request: incoming.Sealed) -> None:
        player = session.player
        async with self._node.database.write() as connection:
            await hold_player(connection, player.id)
            race = await records.require_race(connection, request.id, player.id)
            await records.hold_race(connection, race)
            now_ms = self._node.clock.now()
            if refusal := await permissions.why_not_play(connection, race, player, now_ms):
                raise refusal
            code = await attempts.room_for_attempt(connection, race, player)
        self._node.topics.announce(race.topic)
        await session.enter(code)

    async def _record(
        self, connection: AsyncConnection, finished: Sequence[FinishedGame]
    ) -> Callable[[], None]:
        return self._announcer(await attempts.record(connection, finished))

    async def _void(self, connection: AsyncConnection, game_id: str) -> Callable[[], None]:
        await attempts.void(connection, game_id)
        return self._announcer(await attempts.races_of_game(connection, game_id))

    async def _hold_or_release(
        self, connection: AsyncConnection, game_id: str, _player_id: str
    ) -> Callable[[], None]:
        """A table reads `results.held` itself, so its followers only need to hear."""
        return self._announcer(await attempts.races_of_game(connection, game_id))

    def _announcer(self, changed: Sequence[SealedRace]) -> Callable[[], None]:
        def announce() -> None:
            for race in changed:
                self._node.topics.announce(race.topic)

        return announce


async def _require_may_create(connection: AsyncConnection, race: SealedRace, now_ms: int) -> None:
    async def limit(whose: ColumnElement[bool], most: int, message: Text) -> None:
        still_open = select(func.count()).where(whose, sealed_races.c.closes_ms > now_ms)
        if (await connection.execute(still_open)).scalar_one() >= most:
            raise RefusalError("too_many_races", message)

    if race.club_id:
        await require_role(connection, race.club_id, race.host_id, "member")
        most = MAX_OPEN_FOR_A_CLUB
        message = counted("A club may have {count} sealed races open at once.", count=most)
        await limit(sealed_races.c.club_id == race.club_id, most, message)
    most = MAX_OPEN_FOR_A_HOST
    message = counted("You may have {count} sealed races of your own open at once.", count=most)
    await limit(sealed_races.c.host_id == race.host_id, most, message)


async def _forget(connection: AsyncConnection, player_id: str) -> None:
    """Their races go on without a host, since the results in them are other people's."""
    await connection.execute(update(sealed_races).filter_by(host_id=player_id).values(host_id=None))
    await connection.execute(delete(sealed_attempts).filter_by(player_id=player_id))


async def _move_hosted(connection: AsyncConnection, guest_id: str, account_id: str) -> bool:
    hosted = update(sealed_races).filter_by(host_id=guest_id)
    return bool((await connection.execute(hosted.values(host_id=account_id))).rowcount)


async def _delete_clubs_races(connection: AsyncConnection, club_id: str) -> None:
    """Their games stay, and keep the board secret until the deadline."""
    await connection.execute(delete(sealed_races).filter_by(club_id=club_id))


async def _table_topics(connection: AsyncConnection, player_id: str) -> list[str]:
    tried = RACES.join(sealed_attempts).where(sealed_attempts.c.player_id == player_id)
    latest = tried.order_by(sealed_races.c.closes_ms.desc()).limit(LATEST_TABLES)
    return [race.topic for race in await records.races_in(connection, latest)]


async def _export_hosted(node: Node, player_id: str) -> AsyncIterator[bytes]:
    """Without their boards, which the games on them give once they have closed."""
    hosted = RACES.where(sealed_races.c.host_id == player_id)
    async for page in pages_of(node.database, hosted, [sealed_races.c.id]):
        yield msgspec.json.encode(
            [row | {"settings": msgspec.Raw(row["settings"])} for row in page]
        )
