import pytest

from minearena.features.dailies.schedule import ONE_DAY
from tests.support import dailies, moderation
from tests.support.accounts import PASSWORD, call, player_in, refusal, register
from tests.support.challenges import ask_for_link
from tests.support.recaps import ask, attempt

PARTS = ("replay", "review", "odds")
SECRET = (400, "board_secret")


async def answers(server, game, viewer):
    return {refusal(await ask(server, f"games/{game}/{part}", viewer)) for part in PARTS}


async def test_whoever_cleared_a_daily_has_its_replay_and_review_but_not_its_seed(server):
    day = dailies.next_noon(server)
    player = await server.player("Ana")
    game = await attempt(player)

    early = [await ask(server, f"games/{game}/{part}", player) for part in PARTS]
    replay, review, _ = (answer.json() for answer in early)
    board = await dailies.stored_board(server, day)
    assert replay["mines"] == [list(mine) for mine in board.mine_cells()]
    assert (replay["seed"], replay["exportable"]) == (None, False)
    assert len(review["moves"]) == len(replay["steps"])
    assert {answer.headers["cache-control"] for answer in early} == {"no-store"}
    assert refusal(await ask(server, f"games/{game}/export", player, format="json")) == SECRET
    assert refusal(await ask_for_link(server, player)) == SECRET
    assert (await player.refused("practice", game=game))["code"] == "board_secret"

    dailies.go_to(server, day + ONE_DAY, 0, 30)
    late = await server.get(f"/api/v1/games/{game}/replay", player)
    assert late == replay | {"seed": late["seed"], "exportable": True}
    assert late["seed"]
    assert not any(late["seed"] in answer.text for answer in early)


async def test_an_answer_that_was_kept_for_one_who_cleared_goes_to_nobody_else(embedded):
    dailies.next_noon(embedded)
    ana, playing, resigned, absent = [await embedded.player(f"Racer {n}") for n in range(4)]
    game = await attempt(ana)
    await dailies.begin(playing)
    given_up = await attempt(resigned, resign=True)
    await attempt(absent, challenge="intermediate")

    assert await answers(embedded, game, ana) == {(200, None)}
    for viewer in (None, playing, resigned, absent):
        assert await answers(embedded, game, viewer) == {SECRET}
    assert await answers(embedded, given_up, resigned) == {SECRET}
    assert await answers(embedded, playing.game, playing) == {SECRET}


async def test_a_guest_who_cleared_keeps_the_review_on_logging_in(server):
    dailies.next_noon(server)
    await register(server, "Ana")
    guest = await server.player("Visitor")
    game = await attempt(guest)
    account = player_in(server, await call(server, "login", guest, name="Ana", password=PASSWORD))

    assert await answers(server, game, account) == {(200, None)}
    assert await answers(server, game, guest) == {SECRET}


@pytest.mark.parametrize("fate", ["held", "void"])
async def test_a_clear_that_does_not_count_was_seen_all_the_same(embedded, fate):
    dailies.next_noon(embedded)
    player = await embedded.player("Ana")
    game = await attempt(player)
    if fate == "held":
        await moderation.mark(embedded, player, game)
    else:
        await moderation.act(await moderation.moderator(embedded), f"games/{game}/void")
    assert await answers(embedded, game, player) == {(200, None)}


async def test_the_first_to_clear_a_live_race_waits_for_its_end(embedded):
    winner, _ = await embedded.game()
    await winner.clear(await embedded.mines(winner.room))
    assert await answers(embedded, winner.game, winner) == {SECRET}
