import json

import pytest

from minearena.features.dailies.schedule import ONE_DAY
from tests.support.dailies import begin, finish, go_to, next_noon

TELLING_FIELDS = {"seed", "layout", "log", "moves", "bbbv", "solved_bbbv", "nf", "statistics"}


def secrets_in(value):
    """The names of the fields, at any depth, that tell of hidden cells."""
    if isinstance(value, list):
        return {name for item in value for name in secrets_in(item)}
    if not isinstance(value, dict):
        return set()
    told = {name for name in TELLING_FIELDS if value.get(name) is not None}
    if isinstance(value.get("mines"), list):
        told.add("mines")
    return told | secrets_in(list(value.values()))


@pytest.mark.parametrize("ending", ["cleared", "resigned"])
async def test_nothing_gives_the_board_away_until_half_past_midnight(embedded, ending):
    day = next_noon(embedded)
    player, spectator = await embedded.player("Host"), await embedded.player("Spectator")
    await begin(player, "intermediate")
    game = player.game
    assert not (await spectator.join(player.room))["seated"]
    if ending == "cleared":
        await finish(player)
    else:
        await player.send("resign")
        await player.expect("result")
    await spectator.expect("result")
    go_to(embedded, day + ONE_DAY, 0, 25)
    await player.join(player.room)
    await player.expect("result")

    answers = [*player.seen, *spectator.seen]
    for path in [
        "daily",
        f"daily/{day}",
        "daily/calendar",
        f"daily/{day}/intermediate/leaderboard",
        f"games/{game}",
        f"rooms/{player.room}",
        f"players/{player.id}",
        f"players/{player.id}/games",
        "me/export",
    ]:
        answers.append(await embedded.get(f"/api/v1/{path}", player))
    for table in ("time", "speed"):
        path = f"/api/v1/leaderboards/{table}/intermediate"
        assert (await embedded.get(path, player, no_guess=True))["entries"] == []
    # Whoever cleared it has its replay already.
    refused = [(spectator, "GET", "replay"), (player, "POST", "challenge")]
    refused += [(player, "GET", "replay")] if ending == "resigned" else []
    for asker, method, route in refused:
        path = f"/api/v1/games/{game}/{route}"
        refusal = await embedded.http.request(method, path, headers=asker.headers)
        assert refusal.is_client_error
        answers.append(refusal.json())
    assert secrets_in(answers) == set()
    assert not spectator.cells

    go_to(embedded, day + ONE_DAY, 0, 30)
    page = await embedded.get(f"/api/v1/games/{game}")
    assert secrets_in(page) >= {"seed", "mines", "bbbv", "solved_bbbv", "nf"}
    assert page["seed"] not in json.dumps(answers)
    assert "seed" in secrets_in(await embedded.get(f"/api/v1/games/{game}/replay"))
