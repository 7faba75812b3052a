import json

import pytest

from tests.features.dailies.test_secrecy import secrets_in
from tests.support.accounts import call, refusal
from tests.support.dailies import finish
from tests.support.people import befriend, overview
from tests.support.sealed import begin, close, give_up, make_race, page, play_through
from tests.support.variants import deduce

OF_A_GAME = ["replay", "review", "odds", "export?format=json", "export?format=mbf"]


@pytest.mark.parametrize("ending", [play_through, give_up])
async def test_nothing_gives_the_board_away_until_the_deadline(embedded, ending):
    host, rival = await embedded.player("Host"), await embedded.player("Rival")
    race = await make_race(host)
    await ending(host, race)
    await begin(rival, race)
    game = host.game

    answers = [*host.seen, *rival.seen]
    for viewer in (host, rival):
        for path in [
            "sealed",
            f"sealed/{race}",
            f"sealed/{race}/ghosts",
            f"games/{game}",
            f"players/{host.id}",
            f"players/{host.id}/games",
            "me/export",
        ]:
            answers.append(await embedded.get(f"/api/v1/{path}", viewer))
        assert refusal(await call(embedded, f"games/{game}/challenge", viewer))[1] == "board_secret"
        assert (await viewer.refused("practice", game=game))["code"] == "board_secret"
    for path in OF_A_GAME:
        answer = await embedded.http.get(f"/api/v1/games/{game}/{path}", headers=rival.headers)
        assert refusal(answer)[1] == "board_secret", path
    assert (await rival.refused("hint", unrank=True))["code"] == "no_hints"
    assert secrets_in(answers) == set()
    assert game not in json.dumps(await page(embedded, race, rival))

    await close(embedded, race)
    assert game in json.dumps(await page(embedded, race, rival))
    record = await embedded.get(f"/api/v1/games/{game}")
    assert secrets_in(record) >= {"seed", "mines", "bbbv"}
    assert record["seed"] not in json.dumps(answers)
    assert "seed" in secrets_in(await embedded.get(f"/api/v1/games/{game}/replay"))
    await host.send("practice", game=game)
    await host.expect("snapshot", where=lambda room: room["settings"]["mode"] == "practice")
    challenge = await call(embedded, f"games/{game}/challenge", host)
    assert refusal(challenge)[1] == (None if ending is play_through else "not_cleared")


async def test_an_attempt_cannot_be_watched_and_its_game_does_not_give_the_link(embedded):
    player, friend = await embedded.player("Host"), await embedded.player("Friend")
    await befriend(player, friend)
    race = await make_race(player, level="intermediate")
    await begin(player, race)
    await player.move("open", *player.safe_cells(await embedded.mines(player.room))[0])
    assert player.room not in json.dumps(
        [await overview(friend), await embedded.get("/api/v1/watch")]
    )
    assert (await friend.refused("join", room=player.room, watch=True))["code"] == "no_such_room"
    assert refusal(await call(embedded, f"rooms/{player.room}", method="GET"))[0] == 404
    await player.send("resign")
    await player.expect("result")

    paths = [f"games/{player.game}", f"players/{player.id}", f"players/{player.id}/games"]
    told = [await embedded.get(f"/api/v1/{path}") for path in paths]
    assert race not in json.dumps(told)
    fixture = told[0]["settings"]["fixture"]
    assert (await friend.refused("sealed", id=fixture))["code"] == "no_such_race"


async def test_a_board_that_could_be_scouted_gives_no_best_time_and_no_experience(embedded):
    player = await embedded.player("Host")
    before = await embedded.get("/api/v1/quests", player)
    await begin(player, await make_race(player))
    embedded.clock.advance(8_000)
    assert (await finish(player))["standings"][0]["held"] is None
    table = await embedded.get("/api/v1/leaderboards/time/beginner", player, no_guess=True)
    assert table["entries"] == []
    assert (await embedded.get("/api/v1/quests", player))["experience"] == before["experience"]


async def test_a_variant_counts_as_solved_but_sets_no_record(embedded):
    player = await embedded.player("Host")
    race = await make_race(player, settings={"variant": "C"})
    await begin(player, race)
    embedded.clock.advance(60_000)
    await deduce(player, await embedded.board(player.room))
    (progress,) = (await embedded.get("/api/v1/variants", player))["progress"]
    assert (progress["solved"], progress["best_ms"]) == (1, None)


async def test_no_spectator_slips_in_while_the_database_cannot_be_asked(embedded, monkeypatch):
    player, onlooker = await embedded.player("Ana"), await embedded.player("Ben")
    await begin(player, await make_race(player))

    def out_of_reach():
        raise ConnectionRefusedError

    monkeypatch.setattr(embedded.node.database, "read", out_of_reach)
    assert (await onlooker.refused("join", room=player.room))["code"] == "unavailable"
