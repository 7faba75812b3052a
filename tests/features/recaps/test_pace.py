import json
import random
from collections import Counter
from itertools import accumulate

from hypothesis import given
from hypothesis import strategies as st

from minearena.engine.game.generator import race_board
from minearena.engine.game.levels import LEVELS
from minearena.engine.game.play import Play
from minearena.engine.game.statistics import bbbv
from minearena.engine.match.commands import Move
from minearena.engine.match.modes import new_match
from minearena.engine.match.settings import Settings
from minearena.features.recaps.pace import BY_RANK, encode_pace, strip_of
from tests.support import dailies, moderation
from tests.support.accounts import PASSWORD, call, player_in, refusal, register
from tests.support.recaps import ask, attempt

WAITS = st.lists(st.integers(1, 20_000), min_size=1, max_size=60)


def drawn(strip):
    return "".join({"quick": "+", "steady": "=", "slow": "-", "mistake": "!"}[one] for one in strip)


def test_the_strip_shows_when_the_player_was_quick_and_when_they_slipped():
    slowing = list(accumulate(range(100, 3000, 100)))
    assert drawn(strip_of(slowing, [])) == "+++===--"
    quickening = list(accumulate(range(3000, 100, -100)))
    assert drawn(strip_of(quickening, [0, quickening[-1]])) == "!-===++!"
    assert strip_of([], []) == strip_of([0], [0]) == []


@given(WAITS)
def test_every_strip_has_the_same_squares_however_many_clicks_the_board_took(waits):
    assert Counter(strip_of(list(accumulate(waits)), [])) == Counter(BY_RANK)


@given(WAITS, st.integers(2, 9))
def test_a_board_of_many_times_the_3bv_in_the_same_rhythm_has_the_same_strip(waits, times):
    finer = [wait for wait in waits for _ in range(times)]
    assert strip_of(list(accumulate(finer)), []) == strip_of(list(accumulate(waits)), [])


def test_the_same_rhythm_gives_the_same_strip_on_any_board_with_any_openings():
    chance, size = random.Random(15), LEVELS["beginner"]
    times = list(accumulate(chance.randrange(100, 3000) for _ in range(71)))
    settings = Settings("daily", *size, no_guess=True, on_mine="freeze")
    strips, efforts = set(), set()
    for seed in map(str, range(20)):
        board = race_board(seed, size, no_guess=True)
        play, cells = Play.begun(board), board.grid.cells(board.safe)
        chance.shuffle(cells)
        useful = [cell for cell in cells if play.apply("open", *cell).opened]
        clicks = [board.start] * (len(times) - len(useful)) + useful
        match, fresh = (new_match(settings, seed, board, ["ana"]) for _ in "12")
        for time_ms, cell in zip(times, clicks, strict=True):
            match.apply(Move(time_ms, 0, "open", *cell))
        assert match.seats[0].state == "cleared"
        strips.add(drawn(json.loads(encode_pace(fresh, match.log.pack()))))
        efforts.add(bbbv(board))
    assert len(efforts) > 5
    assert strips == {drawn(strip_of(times, []))}


async def test_the_day_has_each_finished_board_of_the_caller_even_from_before_a_login(server):
    day = dailies.next_noon(server)
    await register(server, "Ana")
    player = await server.player("Visitor")
    path = f"recaps/daily/{day}"

    async def boards():
        found = (await ask(server, path, player)).json()["boards"]
        return [
            (one["challenge"], one["state"], one["held"], bool(one["time_ms"])) for one in found
        ]

    assert refusal(await ask(server, path)) == (401, "unauthenticated")
    await dailies.begin(player)
    await player.move("open", *(await server.mines(player.room))[0])
    assert await boards() == []
    server.clock.advance(30_000)
    game = (await dailies.finish(player))["game"]
    given_up = await attempt(player, challenge="expert", resign=True)
    pace = (await ask(server, path, player)).json()["boards"][0]["pace"]
    assert (len(pace), pace[0], pace.count("mistake")) == (8, "mistake", 1)
    assert await boards() == [
        ("beginner", "cleared", False, True),
        ("expert", "resigned", False, False),
    ]

    await moderation.mark(server, player, game)
    await moderation.act(await moderation.moderator(server), f"games/{given_up}/void")
    player = player_in(server, await call(server, "login", player, name="Ana", password=PASSWORD))
    assert await boards() == [("beginner", "cleared", True, False)]
