"""Whoever looks on is told of a cell exactly when every racer who still plays has been.

So a second tab shows a racer no cell that their own does not. The rule is worked out here from what
each racer was sent, without the engine's masks.
"""

from functools import cache
from random import Random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from minearena.engine.game.board import Board
from minearena.engine.match import common_ground, outcome, views
from minearena.engine.match.commands import Guess, Hint, Move, Outage, Resign, Timeout
from minearena.engine.match.configure import configure, default_settings
from minearena.engine.match.modes import MODES, mode_of, new_match
from minearena.engine.match.replay import replay_of
from minearena.engine.match.settings import Settings
from minearena.engine.match.summary import summarise
from minearena.engine.protocol.incoming import ChangeSettings
from minearena.engine.protocol.outgoing import PlayerName, Snapshot

RACE = Settings("race", 7, 6, 8, no_guess=False, on_mine="freeze")
CROSSING = default_settings("crossing")


def variant(code):
    return configure(default_settings("race"), ChangeSettings(variant=code))


GAMES = {
    "race": (RACE, 4),
    "race to the first mine": (replace(RACE, on_mine="out"), 4),
    "race on a typed seed": (replace(RACE, typed_seed=True), 2),
    "duel": (replace(RACE, mode="duel"), 2),
    "tournament with casters": (replace(RACE, mode="tournament", fixture="heat", cast=True), 3),
    "solo": (replace(RACE, mode="solo"), 1),
    "walls": (replace(variant("W"), on_mine="out"), 3),
    "a rule for each clue": (variant("#"), 3),
}
KINDS = ["safe"] * 12 + ["follow"] * 8
KINDS += ["mine", "flag", "chord", "guess", "hint", "resign", "outage", "clear", "join", "join"]

steps = st.lists(
    st.tuples(st.sampled_from(KINDS), st.integers(0, 3), st.integers(0, 99)),
    min_size=15,
    max_size=50,
)


@cache
def board_of(rules, seed):
    return mode_of(rules).board_maker(seed, rules)()


def start(rules, players, seed="0"):
    names = [f"racer {seat}" for seat in range(players)]
    return new_match(rules, seed, board_of(rules, seed), names)


def on_the_wire(message):
    return msgspec.json.decode(msgspec.json.encode(message))


def snapshot_for(match, viewer):
    snapshot = Snapshot(
        "", None, [], [], 0, None, None, False, phase="playing", you="", seated=False
    )
    views.show_position(snapshot, match, viewer, match.log.last_at_ms)
    return on_the_wire(snapshot)


class Screen:
    """What one socket's snapshot and messages add up to."""

    def __init__(self, match, viewer):
        self.viewer = viewer
        snapshot = snapshot_for(match, viewer)
        self.heard = [snapshot]
        self.own = {(x, y): value for x, y, value in snapshot["board"]["cells"]}
        self.common = {(x, y): rest for x, y, *rest in snapshot.get("common", [])}

    def gets(self, notice):
        seat = getattr(self.viewer, "id", None)
        if notice.only is None:
            return seat is None or seat != notice.but
        if seat is not None:
            return seat in notice.only
        return notice.also == "onlookers" or (notice.also, self.viewer) == ("casters", "caster")

    def hear(self, message):
        self.heard.append(message)
        if message["type"] == "reveal":
            self.own |= {(x, y): value for x, y, value in message["cells"]}
        for x, y, *rest in message.get("common", []):
            assert (x, y) not in self.common
            self.common[x, y] = rest


class Race:
    """A match, with a screen for each racer and for everyone who comes to watch."""

    def __init__(self, rules, players, seed="0", *, watched=True):
        self.match = match = start(rules, players, seed)
        self.racers = [Screen(match, contestant) for contestant in match.seats]
        self.spectators = [Screen(match, None)] if watched else []
        self.casters = [Screen(match, "caster")] if watched and rules.cast else []
        self.first = {cell: [value, None] for cell, value in self.racers[0].own.items()}
        self.commands = []

    def apply(self, command):
        self.commands.append(command)
        change = self.match.apply(command)
        notices = views.announce(self.match, change, command, onlookers=bool(self.spectators))
        for notice in notices:
            message = on_the_wire(notice.message)
            for screen in [*self.racers, *self.spectators, *self.casters]:
                if screen.gets(notice):
                    screen.hear(message)
            for x, y, value in message["cells"] if message["type"] == "reveal" else []:
                if value != "mine":
                    self.first.setdefault((x, y), [value, message["player"]])

    def take(self, kind, seat, pick):
        match, at_ms = self.match, 2000 * len(self.commands)
        mover = match.seats[seat % len(match.seats)]
        grid, board, seat = match.grid, match.board or board_of(match.settings, "0"), mover.seat
        closed = board.safe & ~mover.play.opened
        among = {"safe": closed, "follow": closed & match.opened_by_anyone, "mine": board.mines}
        cells = grid.cells(among.get(kind) or grid.everything)
        cell = cells[pick % len(cells)]
        if kind == "join":
            self.spectators.append(Screen(match, None))
        elif kind == "outage":
            self.apply(Outage(at_ms, 100))
        elif kind in ("flag", "chord"):
            self.apply(Move(at_ms, seat, kind, *cell))
        elif kind in among:
            self.apply(Move(at_ms, seat, "open", *cell))
        elif not match.can_move(mover, at_ms):
            return
        elif kind == "guess":
            self.apply(Guess(at_ms, seat, "open", *cell, cell, Board(grid, board.mines).pack()))
        elif kind == "clear":
            for x, y in grid.cells(closed):
                if not match.over:
                    self.apply(Move(at_ms, seat, "open", x, y))
        else:
            self.apply({"hint": Hint, "resign": Resign}[kind](at_ms, seat))

    def check(self):
        playing = [racer for racer in self.racers if racer.viewer.playing]
        stopped = [racer for racer in self.racers if not racer.viewer.playing]
        rule = {
            cell: told
            for cell, told in self.first.items()
            if all(cell in racer.own for racer in playing)
        }
        for screen in [*self.spectators, *self.casters, *stopped]:
            assert screen.common == rule
            assert Screen(self.match, screen.viewer).common == rule
        for racer in playing:
            for message in [*racer.heard, snapshot_for(self.match, racer.viewer)]:
                assert not {"common", "history", "boards"} & message.keys()
                assert message["type"] != "rival_move"
        for screen in self.spectators:
            for message in [*screen.heard, snapshot_for(self.match, None)]:
                assert_names_no_other_cell(message)


def assert_names_no_other_cell(message):
    assert message["type"] in ("snapshot", "common", "progress", "clock")
    assert not {"boards", "start", "walker"} & message.keys()
    if board := message.get("board"):
        assert board["cells"] == board["flags"] == []


def run(game, seed, drawn, *, watched=True):
    race = Race(*GAMES[game], seed, watched=watched)
    for step in drawn:
        race.take(*step)
        if race.match.over:
            break
        race.check()
    return race


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=20)
@given(seed=st.sampled_from("01"), drawn=steps, watched=st.booleans())
def test_all_who_look_on_know_exactly_the_cells_that_every_racer_knows(game, seed, drawn, watched):
    run(game, seed, drawn, watched=watched)


@pytest.mark.parametrize("game", ["race", "race to the first mine", "walls"])
@settings(max_examples=10)
@given(drawn=steps)
def test_the_result_the_page_and_the_replay_keep_one_finished_map(game, drawn):
    race = run(game, "0", drawn)
    if not race.match.over:
        race.apply(Timeout(10**6))
    names = {racer: PlayerName(racer, racer, True) for racer in race.match.contestants}
    for holder in (
        snapshot_for(race.match, None),
        on_the_wire(outcome.result(race.match, "game", names, 0)),
        on_the_wire(summarise(start(*GAMES[game]), race.commands)),
        on_the_wire(replay_of(start(*GAMES[game]), race.commands)),
    ):
        assert {(x, y): rest for x, y, *rest in holder["common"]} == race.first


def held_back_by(holds_back):
    def among(match, cells):
        for contestant in filter(lambda contestant: holds_back(match, contestant), match.seats):
            cells &= contestant.play.opened
        return cells

    return among


def with_mines_that_were_hit(match, cells, shown=common_ground.shown):
    hit = [cell for seat in match.seats for cell in match.grid.cells(seat.play.detonated)]
    return shown(match, cells) + [(x, y, "mine", None) for x, y in hit]


def with_the_wrong_first(match, cells, shown=common_ground.shown):
    return [(*cell, first and match.seats[0].id) for *cell, first in shown(match, cells)]


def notice_with(notice=views.Notice, **wrong):
    def make(message, **to):
        return notice(message, **to | wrong if "also" in to else to)

    return make


def is_thawed(match, contestant):
    return match.can_move(contestant, match.log.last_at_ms)


MISTAKES = {
    "anyone's cells": (common_ground, "among", held_back_by(lambda *_: False)),
    "a frozen racer is not counted": (common_ground, "among", held_back_by(is_thawed)),
    "a racer who has not moved is not counted": (
        common_ground,
        "among",
        held_back_by(lambda _, seat: seat.playing and seat.moves),
    ),
    "one who resigned still counts": (
        common_ground,
        "among",
        held_back_by(lambda _, seat: seat.state in ("playing", "resigned")),
    ),
    "mines that were hit": (common_ground, "shown", with_mines_that_were_hit),
    "the wrong first": (common_ground, "shown", with_the_wrong_first),
    "racers are told too": (views, "Notice", notice_with(only=None)),
    "those who stopped are not told": (views, "Notice", notice_with(only=())),
    "spectators get what casters do": (views, "Notice", notice_with(also="onlookers")),
}


def run_some_races():
    random = Random(0)
    for _ in range(10):
        drawn = [(random.choice(KINDS), *random.choices(range(100), k=2)) for _ in range(30)]
        run("tournament with casters", "0", drawn)


@pytest.mark.parametrize("mistake", MISTAKES)
def test_the_check_notices_a_mistake(mistake, monkeypatch):
    monkeypatch.setattr(*MISTAKES[mistake])
    with pytest.raises(AssertionError):
        run_some_races()


def test_those_races_pass_without_one():
    run_some_races()


SET_BOARDS = {
    **{
        name: (replace(RACE, mode=name), 1)
        for name, mode in MODES.items()
        if mode.arranged and not mode.has_lobby
    },
    "a race on a finished game's board": (replace(RACE, typed_seed=True, fixture="game/x"), 3),
    "a race on a secret board": (replace(RACE, secret_until_ms=10**15), 3),
}


@pytest.mark.parametrize("game", SET_BOARDS)
def test_a_board_that_others_can_still_begin_shows_no_cell(game):
    race = Race(*SET_BOARDS[game])
    for seat in range(len(race.racers)):
        race.take("safe", seat, 0)
    race.take("resign", 0, 0)
    race.take("join", 0, 0)
    for screen in [*race.racers, *race.spectators]:
        for message in screen.heard:
            assert not {"common", "history"} & message.keys()


def test_a_secret_board_has_no_map_in_its_result():
    race = Race(*SET_BOARDS["a race on a secret board"])
    race.apply(Timeout(1))
    names = {racer: PlayerName(racer, racer, True) for racer in race.match.contestants}
    assert outcome.result(race.match, "game", names, 0).common == []


def step_on(race, seat):
    walk = race.match.seats[seat].play
    grid = race.match.grid
    ahead = grid.cells(grid.around(*walk.at) & walk.board.safe & ~walk.opened)
    race.apply(Move(0, seat, "open", *ahead[0]))


def test_a_crossing_race_shows_no_route_until_it_is_over():
    race = Race(replace(CROSSING, mode="crossing-race"), 2)
    step_on(race, 0)
    step_on(race, 1)
    race.apply(Resign(0, 0))
    assert race.spectators[0].common == race.racers[0].common == {}
    assert Screen(race.match, None).common == {}
    race.apply(Resign(0, 1))
    names = {racer: PlayerName(racer, racer, True) for racer in race.match.contestants}
    assert [cell[3] for cell in outcome.result(race.match, "", names, 0).common] == [
        None,
        "racer 0",
    ]


@pytest.mark.parametrize("forgetful", [False, True])
def test_a_second_tab_remembers_no_number_for_a_forgetful_walker(forgetful):
    race = Race(replace(CROSSING, forgetful=forgetful), 1)
    step_on(race, 0)
    values = [value for value, _ in race.spectators[0].common.values()]
    assert values == (["?", "?"] if forgetful else list(race.racers[0].own.values()))


def test_a_caster_sees_every_board_as_open_boards_show_it():
    rules, players = GAMES["tournament with casters"]
    cast = Race(rules, players)
    opened = Race(replace(rules, cast=False, open_boards=True), players)
    for race in (cast, opened):
        for seat, kind in enumerate(["safe", "flag", "mine", "safe", "clear", "safe"]):
            race.take(kind, seat, 40)
    assert cast.casters[0].heard == opened.spectators[0].heard
    assert {message["type"] for message in cast.casters[0].heard} >= {"rival_move", "common"}
    assert snapshot_for(cast.match, "caster")["boards"].keys() == cast.match.contestants.keys()


def test_a_game_that_is_stored_without_casters_shows_one_no_board():
    assert "boards" not in snapshot_for(start(RACE, 2), "caster")
