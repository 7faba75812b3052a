"""What a room tells of itself: updates of its roster, and snapshots of the whole.

An ordinary snapshot is sent at once. Large ones, or many, are sent a few at a time. All
onlookers who may see the same share one.
"""

from collections import defaultdict
from itertools import islice

from msgspec.structs import asdict

from minearena.engine.match.views import Notice, Viewer, settings_view
from minearena.engine.protocol import outgoing
from minearena.engine.protocol.codec import frame
from minearena.rooms.audience import Audience
from minearena.rooms.journal import RoomJournal
from minearena.rooms.lifecycle import Lifecycle
from minearena.rooms.live_game import LiveGame
from minearena.rooms.roster import names_in
from minearena.rooms.time_slices import SlicedWork, TimeSlices
from minearena.rooms.visitor import Bulletin, Visitor, blank_id

# A larger room is told only the latest of several quick changes to its roster.
SMALL_ROOM = 16
# Work is counted in cells. One step is ten views of Expert, or one of the largest board.
CELLS_IN_A_STEP = 10_000
CELLS_FOR_THE_ROSTER = 500
# A rival's board is a picture, which costs a tenth of a list of cells.
PICTURES_FOR_A_BOARD = 10


class Snapshots(SlicedWork):
    __slots__ = ("_arrivals", "_audience", "_journal", "_lifecycle", "_slices", "_waiting")

    def __init__(
        self, journal: RoomJournal, audience: Audience, lifecycle: Lifecycle, slices: TimeSlices
    ) -> None:
        super().__init__()
        self._journal = journal
        self._audience = audience
        self._lifecycle = lifecycle
        self._slices = slices
        # A visitor is here once, however often they asked, and gets the room as it is by then.
        self._waiting: dict[Visitor, None] = {}
        # Those who join a crowd wait for its next round, to share a snapshot.
        self._arrivals: set[Visitor] = set()

    @property
    def unfinished(self) -> bool:
        return bool(self._waiting)

    def tell_roster(self, but: str | None = None) -> None:
        # It names every player, and each of them can change it several times a second.
        if len(self._journal.roster.seats) + self._audience.onlookers > SMALL_ROOM:
            self._audience.tell_soon("room", self._roster_notice)
        else:
            self.tell_roster_now(but)

    def tell_roster_now(self, but: str | None = None) -> None:
        self._audience.tell(Notice(self._room_update(), but=but))

    def tell_roster_soon(self) -> None:
        """For a change in the number of spectators, which in a crowd never stands still."""
        if self._audience.onlookers > SMALL_ROOM:
            self._audience.tell_seldom("room", self._roster_notice)
        else:
            self._audience.tell_soon("room", self._roster_notice)

    def show(self, visitors: list[Visitor]) -> None:
        """A snapshot each, and the result if there is one."""
        players, onlookers = self._players_and_onlookers(visitors)
        self._show_players(players)
        if onlookers and self._audience.onlookers > SMALL_ROOM:
            self._audience.pause_news(onlookers)
            self._arrivals.update(onlookers)
            self._audience.after_next_round(self._show_arrivals)
        else:
            self._show_now(onlookers)

    def show_everyone(self) -> None:
        self._audience.flush()
        players, onlookers = self._players_and_onlookers(self._audience.everyone())
        self._show_players(players)
        self._show_now(onlookers)

    def show_soon(self, visitors: list[Visitor]) -> None:
        """Once, for any number of such requests."""
        self._waiting.update(dict.fromkeys(visitors))
        self._slices.add(self)

    def show_if_due(self, visitor: Visitor) -> None:
        """So that no answer overtakes the snapshot that a visitor is waiting for."""
        if self._audience.is_paused(visitor):
            self._show_now([visitor])

    def step(self) -> int:
        return self._show_now(list(islice(self._waiting, max(1, self._snapshots_in_a_step()))))

    def stop(self) -> None:
        self._waiting.clear()
        self._arrivals.clear()

    def _players_and_onlookers(
        self, visitors: list[Visitor]
    ) -> tuple[list[Visitor], list[Visitor]]:
        players: list[Visitor] = []
        onlookers: list[Visitor] = []
        for visitor in visitors:
            (onlookers if self._audience.looks_on(visitor) else players).append(visitor)
        return players, onlookers

    def _show_players(self, players: list[Visitor]) -> None:
        if len(players) <= self._snapshots_in_a_step():
            self._show_now(players)
        elif players:
            self._audience.pause_news(players)
            self.show_soon(players)

    def _show_arrivals(self) -> None:
        self._show_now(list(self._arrivals))

    def _game_shown(self) -> LiveGame | None:
        return None if self._lifecycle.phase == "countdown" else self._lifecycle.game

    def _snapshots_in_a_step(self) -> int:
        cells = 0
        if (game := self._game_shown()) is not None:
            match = game.match
            cells = match.grid.width * match.grid.height
            if match.settings.open_boards or match.has_finisher:
                cells += cells * len(match.seats) // PICTURES_FOR_A_BOARD
        return CELLS_IN_A_STEP // (cells + CELLS_FOR_THE_ROSTER)

    def _show_now(self, visitors: list[Visitor]) -> int:
        """Gives the number of bytes sent."""
        for visitor in visitors:
            self._waiting.pop(visitor, None)
        self._arrivals.difference_update(visitors)
        present = [visitor for visitor in visitors if visitor in self._audience]
        self._audience.resume_news(present)
        return self._send_snapshots(present) if present else 0

    def _send_snapshots(self, visitors: list[Visitor]) -> int:
        game, update = self._game_shown(), self._room_update()
        players, onlookers = self._players_and_onlookers(visitors)
        sent = 0
        for player in players:
            you = player.player.id
            snapshot = self._draw(update, game.viewer(player) if game else None, you)
            snapshot.seated = you in self._journal.roster.seats
            self._audience.send_to_all([player], framed := frame(snapshot))
            sent += len(framed)
        alike: dict[tuple[Viewer, str], list[Visitor]] = defaultdict(list)
        for visitor in onlookers:
            viewer = game.viewer(visitor) if game else None
            alike[viewer, blank_id(visitor.player.id)].append(visitor)
        for (viewer, blank), group in alike.items():
            framed = frame(self._draw(update, viewer, blank))
            self._audience.post(group, Bulletin(framed, is_snapshot=True))
            sent += len(framed)
        if game is not None and self._lifecycle.phase == "finished":
            result = game.result_frame()
            self._audience.send_to_all(players, result)
            self._audience.post(onlookers, Bulletin(result))
        return sent

    def _draw(self, update: outgoing.RoomUpdate, viewer: Viewer, you: str) -> outgoing.Snapshot:
        phase = self._lifecycle.phase
        snapshot = outgoing.Snapshot(**asdict(update), phase=phase, you=you, seated=False)
        if (game := self._game_shown()) is not None:
            game.show(snapshot, viewer)
        elif phase == "countdown":
            snapshot.starts_in_ms = self._lifecycle.starts_in_ms
        return snapshot

    def _roster_notice(self) -> Notice:
        return Notice(self._room_update())

    def _absent_scores(self) -> list[outgoing.AbsentScore]:
        roster, game = self._journal.roster, self._lifecycle.game
        if game is None or roster.series_rules is not None:
            return []
        return [
            outgoing.AbsentScore(player, game.names[player].name, wins)
            for player, wins in roster.absent_wins.items()
            if player in game.names
        ]

    def _room_update(self) -> outgoing.RoomUpdate:
        roster, online = self._journal.roster, self._audience.members
        return outgoing.RoomUpdate(
            room=self._journal.code,
            host=roster.host,
            players=[
                outgoing.SeatView(
                    player,
                    seat.name,
                    seat.guest,
                    seat.ready,
                    player in online,
                    roster.wins_of(seat),
                    bot=seat.bot,
                )
                for player, seat in roster.seats.items()
            ],
            waiting=list(names_in(roster.waiting).values()),
            absent=self._absent_scores(),
            spectators=len(self._audience.spectators),
            settings=settings_view(roster.settings),
            series_winner=roster.champion,
            takes_bot=roster.takes_bot,
            casters=list(names_in(roster.casters).values()),
        )
