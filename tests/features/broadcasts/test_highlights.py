from tests.support import challenges, dailies, moderation
from tests.support.accounts import call, refusal
from tests.support.broadcasts import Comeback


async def ask(server, game, viewer=None):
    return await call(server, f"broadcasts/games/{game}", viewer, method="GET")


async def test_a_comeback_is_told_with_the_reviews_turning_point_until_it_is_voided(server):
    winner, loser = await server.game(level="intermediate", seed="manual")
    race = Comeback(server, await server.board(winner.room), winner, loser)
    await race.first_half()
    assert refusal(await ask(server, winner.game))[1] == "board_secret"
    await race.second_half()

    told = (await ask(server, winner.game)).json()["highlights"]
    assert [(each["kind"], each["seat"]) for each in told] == [
        ("slipped", 0),
        ("lead", 0),
        ("cleared", 0),
    ]
    point = (await server.get(f"/api/v1/games/{winner.game}/review"))["turning_point"]
    assert (told[0]["time_ms"], told[0]["rival"]) == (point["time_ms"], point["rival"])
    await moderation.act(await moderation.moderator(server), f"games/{winner.game}/void")
    assert (await ask(server, winner.game)).json()["highlights"] == []


async def test_of_a_large_field_only_the_first_four_are_sent(embedded):
    players = await embedded.game(players=6, level="intermediate", seed="manual")
    mines = await embedded.mines(players[0].room)
    for player in players[:2]:
        await player.move("flag", *mines[0])
        await player.send("resign")
    for player in players[2:]:
        await player.clear(mines)
    await players[0].expect("result")
    replay = (await ask(embedded, players[0].game)).json()
    assert replay["seats"] == [2, 3, 4, 5]
    assert {step["click"][0] for step in replay["steps"] if "click" in step} == {2, 3, 4, 5}


async def test_todays_daily_is_not_replayed_even_to_who_cleared_it(embedded):
    dailies.next_noon(embedded)
    player = await embedded.player("Player")
    await dailies.play_through(player)
    for viewer in (None, player):
        assert refusal(await ask(embedded, player.game, viewer))[1] == "board_secret"


async def test_a_challenges_board_is_withheld_rather_than_spoiled(embedded):
    host, friend = await challenges.unaided_host(embedded), await embedded.player("Friend")
    source = host.game
    assert (await ask(embedded, source, friend)).is_success
    link = await challenges.make_link(embedded, host)
    assert refusal(await ask(embedded, source, friend))[1] == "board_secret"
    await challenges.accept(friend, link)
    await challenges.finish(embedded, friend)
    assert (await challenges.page(embedded, link, friend))["you"]["aids"] == []
    assert (await ask(embedded, source, friend)).is_success
