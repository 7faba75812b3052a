"""The champions of a club's finished months.

Each month is counted once and stored. It is counted again if one of its players has since been
deleted, banned or had an earlier result held, released or voided.
"""

from collections import Counter
from datetime import date
from typing import NamedTuple
from weakref import WeakKeyDictionary

from msgspec import Struct
from sqlalchemy import select

from minearena.engine.protocol.outgoing import PlayerName
from minearena.features.clubs.membership import hold_club
from minearena.features.leagues.cache import LeagueCache
from minearena.features.leagues.league import League
from minearena.features.leagues.months import last_finished, month_after, month_name
from minearena.features.leagues.tables import league_months
from minearena.node.feature import Node
from minearena.store.upserts import overwrite


class Champions(Struct):
    month: str
    # Several, if they tied.
    players: list[PlayerName]
    points: int


class _Outcome(NamedTuple):
    month: date
    members: int
    amendments: int
    champions: str
    points: int


class ChampionsList:
    def __init__(self, node: Node, leagues: LeagueCache) -> None:
        self._node = node
        self._leagues = leagues
        # With the league's `history` and the last finished month when they were read.
        self._read: WeakKeyDictionary[League, tuple[tuple[int, date], list[_Outcome]]]
        self._read = WeakKeyDictionary()

    async def of(self, current: League) -> list[Champions]:
        """Given a club's league of this month. Latest first, for the months that had any."""
        last = last_finished(self._node.clock.now())
        if current.first_month > last:
            return []
        state = (current.history, last)
        if current not in self._read or self._read[current][0] != state:
            self._read[current] = (state, await self._outcomes(current, last))
        return [
            Champions(month_name(outcome.month), players, outcome.points)
            for outcome in reversed(self._read[current][1])
            if (players := _named(outcome, current))
        ]

    async def _outcomes(self, current: League, last: date) -> list[_Outcome]:
        # Taken first, so that a change during the count leaves its outcome out of date.
        due = _sums_by_month(current, last)
        query = select(*league_months.c[_Outcome._fields]).filter_by(club_id=current.club_id)
        async with self._node.database.read() as connection:
            outcomes = {row.month: _Outcome(*row) for row in await connection.execute(query)}
        for month, sums in due.items():
            stored = outcomes.get(month)
            if stored is None or (stored.members, stored.amendments) != sums:
                outcomes[month] = await self._count(current.club_id, month, *sums)
        return [outcomes[month] for month in due]

    async def _count(self, club_id: str, month: date, members: int, amendments: int) -> _Outcome:
        leaders = (await self._leagues.get(club_id, month)).leaders
        ids = " ".join(standing.player.id for standing in leaders)
        outcome = _Outcome(month, members, amendments, ids, leaders[0].points if leaders else 0)
        async with self._node.database.write() as connection:
            await hold_club(connection, club_id)
            await overwrite(connection, league_months, [{"club_id": club_id, **outcome._asdict()}])
        return outcome


def _named(outcome: _Outcome, league: League) -> list[PlayerName]:
    return [league.names[player] for player in outcome.champions.split() if player in league.names]


def _sums_by_month(league: League, last: date) -> dict[date, tuple[int, int]]:
    """The count of each month's players, and the sum of their amendments."""
    members: Counter[date | None] = Counter()
    amendments: Counter[date | None] = Counter()
    for spell in league.spells.values():
        for month, sign in ((spell.first_month, 1), (spell.left_month, -1)):
            members[month] += sign
            amendments[month] += sign * spell.amendments
    sums, month, running = {}, league.first_month, (0, 0)
    while month <= last:
        running = sums[month] = (running[0] + members[month], running[1] + amendments[month])
        month = month_after(month)
    return sums
