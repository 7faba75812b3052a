"""The leagues that this node keeps in memory. Each is checked against the database when used."""

from collections import OrderedDict
from datetime import date

from minearena.features.leagues.league import League, Version
from minearena.store.database import Database

# About 100 MB, which is three full months of the largest club.
MAX_SIZE = 400_000


class LeagueCache:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._kept: OrderedDict[tuple[str, date], League] = OrderedDict()

    async def get(self, club_id: str, month: date, version: Version | None = None) -> League:
        key = (club_id, month)
        if key not in self._kept:
            self._kept[key] = League(self._database.read, club_id, month)
        self._kept.move_to_end(key)
        league = self._kept[key]
        size_before = league.size
        await league.catch_up(version)
        if league.size > size_before:
            self._make_room()
        return league

    def _make_room(self) -> None:
        size = sum([league.size for league in self._kept.values()])
        while size > MAX_SIZE and len(self._kept) > 1:
            size -= self._kept.popitem(last=False)[1].size
