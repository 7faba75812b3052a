"""How a month of dailies becomes a league table. It uses no I/O and no clock.

A cleared board earns one point, and one more for each other member who cleared it and was not
faster. A new result scores only its own board again, so a large club's table stays cheap.
"""

from calendar import SATURDAY
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from itertools import chain

from msgspec import Struct

from minearena.features.dailies.schedule import CHALLENGES
from minearena.features.leagues.handicap import LOOKS_BACK, adjusted_ms, par_ms
from minearena.features.leagues.months import days_of

MAX_DROPPED_DAYS = 10
# More than any tie-break, so that one number holds both. It sorts far faster than a pair.
_TIER = 2**16


class LeagueRules(Struct, frozen=True):
    boards: tuple[str, ...] = CHALLENGES
    weekends: bool = True
    dropped_days: int = 0
    handicap: bool = False

    def counts(self, day: date) -> bool:
        return self.weekends or day.weekday() < SATURDAY


# A day, a challenge, a time and the mistakes. An attempt that was given up, held or voided has no
# time.
Result = tuple[date, str, int | None, int]


# A month has a hundred thousand of these, which the garbage collector need not walk.
class Entry(Struct, frozen=True, gc=False):
    time_ms: int | None
    mistakes: int
    par_ms: int | None


class Board:
    """The members' attempts at one daily."""

    def __init__(self) -> None:
        self.entries: dict[str, Entry] = {}
        # Of those who cleared it, best first.
        self.places: dict[str, int] = {}
        self.best_par_ms = 1

    def place_entries(self) -> None:
        pars = [each.par_ms for each in self.entries.values() if each.par_ms and each.time_ms]
        best = self.best_par_ms = min(pars, default=1)
        self.places = ranks(
            {
                player: adjusted_ms(each.time_ms, each.par_ms, best) * _TIER + each.mistakes
                for player, each in self.entries.items()
                if each.time_ms is not None
            }
        )

    def points(self) -> dict[str, int]:
        last = len(self.places) + 1
        return {player: last - place for player, place in self.places.items()}


class Scoreboard:
    """After `enter`, call `score_a_board` until it gives False, and only then read."""

    def __init__(self, month: date, rules: LeagueRules) -> None:
        self.month = month
        self.rules = rules
        self._days = days_of(month)
        self.counting_days = [day for day in self._days if rules.counts(day)]
        self.boards = {(day, name): Board() for day in self._days for name in CHALLENGES}
        # Each member's points on each day of the month.
        self._points: defaultdict[str, list[int]] = defaultdict(lambda: [0] * len(self._days))
        self._totals: dict[str, int] = {}
        self._changed_boards: set[tuple[date, str]] = set()
        self._changed_players: set[str] = set()

    @property
    def days_read(self) -> tuple[date, date]:
        """The first and the last day whose results bear on this month."""
        first = self.month - LOOKS_BACK if self.rules.handicap else self.month
        return first, self._days[-1]

    @property
    def best_days(self) -> int:
        """How many count. A day still to come is among the worst, so no point is dropped early."""
        return len(self.counting_days) - self.rules.dropped_days

    def enter(self, player: str, results: Iterable[Result]) -> None:
        """Replaces all of a member's results. They come oldest first."""
        entries = self._entries_of(results)
        for key, board in self.boards.items():
            entry = entries.get(key)
            if board.entries.get(player) != entry:
                self._changed_boards.add(key)
                if entry is None:
                    del board.entries[player]
                else:
                    board.entries[player] = entry

    def score_a_board(self) -> bool:
        """False if none was left to score. Long work can so be done in short steps."""
        if not self._changed_boards:
            return False
        day, challenge = key = self._changed_boards.pop()
        board = self.boards[key]
        before = board.points()
        board.place_entries()
        if self.counts(day, challenge):
            after, index = board.points(), day.day - 1
            for player in before.keys() | after.keys():
                if gain := after.get(player, 0) - before.get(player, 0):
                    self._points[player][index] += gain
                    self._changed_players.add(player)
        return True

    def counts(self, day: date, challenge: str) -> bool:
        return challenge in self.rules.boards and self.rules.counts(day)

    def totals(self) -> dict[str, int]:
        """Of those who have a point."""
        for player in self._changed_players:
            if total := self._sum_of_best(self._points[player]):
                self._totals[player] = total
            else:
                self._totals.pop(player, None)
        self._changed_players.clear()
        return self._totals

    def points_on(self, day: date, player: str) -> int:
        return self._points[player][day.day - 1]

    def ranks_on(self, day: date) -> dict[str, int]:
        """Of those who have ended an attempt: by the day's points, and then by boards cleared."""
        boards = [self.boards[day, challenge] for challenge in CHALLENGES]
        cleared = Counter(chain.from_iterable(board.places for board in boards))
        played = set[str]().union(*[board.entries for board in boards])
        points, index = self._points, day.day - 1
        return ranks({each: -(points[each][index] * _TIER + cleared[each]) for each in played})

    def running_totals(self, player: str, last: date) -> list[int]:
        """After each day of the month, up to this one."""
        points = self._points[player]
        return [self._sum_of_best(points[: day.day]) for day in self._days if day <= last]

    def _sum_of_best(self, points: Sequence[int]) -> int:
        if not self.rules.dropped_days:
            return sum(points)
        return sum(sorted(points)[-self.best_days :])

    def _entries_of(self, results: Iterable[Result]) -> dict[tuple[date, str], Entry]:
        entries = {}
        earlier: defaultdict[str, list[tuple[date, int]]] = defaultdict(list)
        for day, challenge, time_ms, mistakes in results:
            if day >= self.month:
                par = par_ms(earlier[challenge], day) if self.rules.handicap else None
                entries[day, challenge] = Entry(time_ms, mistakes, par)
            if time_ms is not None:
                earlier[challenge].append((day, time_ms))
        return entries


def ranks(scores: Mapping[str, int]) -> dict[str, int]:
    """By player, lowest score first. Equal scores share the better rank, in the order of ids."""
    found, rank, previous = {}, 0, None
    for position, player in enumerate(sorted(sorted(scores), key=scores.__getitem__), start=1):
        if scores[player] != previous:
            rank, previous = position, scores[player]
        found[player] = rank
    return found
