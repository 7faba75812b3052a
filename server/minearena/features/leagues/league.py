"""One month of one club, held in memory and brought up to date from the database."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from datetime import date
from itertools import islice, takewhile
from typing import NamedTuple

import msgspec
from msgspec import Struct
from sqlalchemy import BigInteger, bindparam, cast, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.common.callers import SERVER, working_for
from minearena.engine.protocol.outgoing import PlayerName
from minearena.features.dailies.outcomes import outcomes_of
from minearena.features.leagues import spells
from minearena.features.leagues.scoring import LeagueRules, Scoreboard, ranks
from minearena.features.leagues.spells import Spell
from minearena.features.leagues.tables import league_rules, league_spells
from minearena.store.database import Transaction

# Reading and entering their results holds the event loop for a few milliseconds.
MEMBERS_AT_ONCE = 8

_RULES = (
    select(league_rules.c.rules)
    .where(league_rules.c.club_id == bindparam("club"))
    .where(league_rules.c.first_month <= bindparam("month"))
    .order_by(league_rules.c.first_month.desc())
    .limit(1)
)
_VERSION = select(
    func.count(),
    cast(func.coalesce(func.sum(league_spells.c.changed_ms), 0), BigInteger),
    _RULES.scalar_subquery(),
).where(league_spells.c.club_id == bindparam("club"))


class Version(NamedTuple):
    """It differs after any change that bears on a league."""

    spells: int
    sum_of_changes: int
    rules: str | None

    def league_rules(self) -> LeagueRules:
        return msgspec.json.decode(self.rules or "{}", type=LeagueRules)


class LeagueStanding(Struct, gc=False):
    rank: int
    player: PlayerName
    points: int


class DayOrder(NamedTuple):
    ranks: dict[str, int]
    waiting: list[PlayerName]


async def read_version(connection: AsyncConnection, club_id: str, month: date) -> Version:
    return Version(*(await connection.execute(_VERSION, {"club": club_id, "month": month})).one())


class League:
    """Read it straight after `catch_up`, with no `await` in between, since it changes in steps."""

    def __init__(self, connect: Callable[[], Transaction], club_id: str, month: date) -> None:
        self.club_id = club_id
        self.month = month
        self.scoreboard = Scoreboard(month, LeagueRules())
        # The club's spells of all months, and their players.
        self.spells: dict[tuple[str, date], Spell] = {}
        self.names: dict[str, PlayerName] = {}
        # The club's own first month.
        self.first_month = month
        # The ids of this month's players.
        self.members: set[str] = set()
        # By player, in order.
        self.standings: dict[str, LeagueStanding] = {}
        # Grows when the champions of the club's finished months may have changed.
        self.history = 0
        # Roughly, how many small objects it holds.
        self.size = 0
        self._connect = connect
        self._version: Version | None = None
        self._unread: set[str] = set()
        self._orders: dict[date, DayOrder] = {}
        self._lock = asyncio.Lock()

    async def catch_up(self, version: Version | None = None) -> None:
        """`version` saves a query, if the caller has just read it."""
        version = version or await self._read_version()
        if version == self._version:
            return
        has_waited = self._lock.locked()
        async with self._lock:
            # All the club's members wait for it, so it must not wait behind the first asker's jobs.
            with working_for(SERVER):
                version = await self._read_version() if has_waited else version
                if version != self._version:
                    await self._update(version)

    @property
    def leaders(self) -> list[LeagueStanding]:
        return list(takewhile(lambda standing: standing.rank == 1, self.standings.values()))

    def top(self, count: int, viewer_id: str | None = None) -> list[LeagueStanding]:
        """And the viewer's line, if it is not among them."""
        return [self.standings[player] for player in first_and(self.standings, count, viewer_id)]

    def order_on(self, day: date) -> DayOrder:
        if day not in self._orders:
            self._orders[day] = self._order(day)
        return self._orders[day]

    async def _read_version(self) -> Version:
        async with self._connect() as connection:
            return await read_version(connection, self.club_id, self.month)

    async def _update(self, version: Version) -> None:
        """If it is cancelled at any `await`, the next update does the rest."""
        self._version = None
        rules = version.league_rules()
        if rules != self.scoreboard.rules:
            self.scoreboard = Scoreboard(self.month, rules)
            self._unread |= self.members
        await self._read_spells(version)
        while self._unread:
            await self._read_results(sorted(self._unread)[:MEMBERS_AT_ONCE])
        while self.scoreboard.score_a_board():
            await asyncio.sleep(0)
        totals = self.scoreboard.totals()
        self.standings = {
            player: LeagueStanding(rank, self.names[player], totals[player])
            for player, rank in ranks({each: -total for each, total in totals.items()}).items()
        }
        self._orders = {}
        boards = self.scoreboard.boards.values()
        self.size = 4 * len(self.spells) + sum([4 + len(board.entries) for board in boards])
        self._version = Version(*_sums(self.spells), version.rules)

    async def _read_spells(self, version: Version) -> None:
        latest_ms = max([spell.changed_ms for spell in self.spells.values()], default=-1)
        async with self._connect() as connection:
            changed = _by_key(await spells.changed_since(connection, self.club_id, latest_ms))
            current, touched = self.spells | changed, set(changed)
            if _sums(current) != version[:2]:
                # A spell is gone, or a change bears an earlier time than one that came before it.
                current = _by_key(await spells.changed_since(connection, self.club_id, -1))
                known = current.keys() | self.spells.keys()
                touched = {key for key in known if current.get(key) != self.spells.get(key)}
        is_amended = any(
            _terms(self.spells.get(key)) != _terms(current.get(key)) for key in touched
        )
        self.spells = current
        self._unread |= {player for player, _ in touched}
        if is_amended:
            self.history += 1
            self.first_month = min([first for _, first in current], default=self.month)
            self.members = {key[0] for key, spell in current.items() if spell.covers(self.month)}
        self.names |= {key[0]: current[key].player for key in touched if key in current}

    async def _read_results(self, players: Sequence[str]) -> None:
        results = defaultdict(list)
        if members := [player for player in players if player in self.members]:
            async with self._connect() as connection:
                rows = await outcomes_of(connection, members, *self.scoreboard.days_read)
            for row in rows:
                results[row[0]].append(row[1:])
        for player in players:
            self.scoreboard.enter(player, results[player])
        self._unread.difference_update(players)

    def _order(self, day: date) -> DayOrder:
        played = self.scoreboard.ranks_on(day)
        waiting = [self.names[player] for player in self.members - played.keys()]
        waiting.sort(key=lambda player: (player.name.casefold(), player.id))
        return DayOrder(played, waiting)


def first_and(ordered: Collection[str], count: int, viewer_id: str | None) -> list[str]:
    first = list(islice(ordered, count))
    is_further_down = viewer_id in ordered and viewer_id not in first
    return [*first, viewer_id] if viewer_id and is_further_down else first


def _by_key(found: Sequence[Spell]) -> dict[tuple[str, date], Spell]:
    return {(spell.player.id, spell.first_month): spell for spell in found}


def _sums(known: dict[tuple[str, date], Spell]) -> tuple[int, int]:
    return len(known), sum([spell.changed_ms for spell in known.values()])


def _terms(spell: Spell | None) -> tuple[date | None, int] | None:
    return (spell.left_month, spell.amendments) if spell else None
