"""Making sealed races and playing them, as scripted players."""

from minearena.features.sealed.records import board_of, require_race
from tests.support.dailies import finish
from tests.support.people import step


async def make_race(host, club=None, level="beginner", settings=None, **deadline):
    """Gives its id. It closes in a day, unless `minutes` or `closes_at` is given."""
    body = {"settings": settings or {"level": level}, "club": club and club.id, **deadline}
    return (await step(host, "POST", "sealed", **body))["id"]


async def begin(player, race):
    await player.send("sealed", id=race)
    return await player.expect("snapshot", phase="playing")


async def play_through(player, race, taking_ms=60_000):
    """Clears the board, and gives the result."""
    await begin(player, race)
    player.server.clock.advance(taking_ms)
    return await finish(player)


async def give_up(player, race):
    await begin(player, race)
    await player.send("resign")
    return await player.expect("result")


async def page(server, race, viewer=None, **query):
    return await server.get(f"/api/v1/sealed/{race}", viewer, **query)


async def close(server, race, viewer=None):
    """Moves the clock to the deadline."""
    server.clock.advance((await page(server, race, viewer))["closes_in_ms"])


async def stored_board(server, race, viewer=None):
    async with server.database.read() as connection:
        found = await require_race(connection, race, viewer and viewer.id)
        return (await board_of(connection, found))[1]


async def take_part(server, player, rival):
    """Leaves a row in every table of sealed races. Both must be connected."""
    race = await make_race(player)
    await play_through(player, race)
    await give_up(rival, race)
