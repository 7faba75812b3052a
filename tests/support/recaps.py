"""Attempts at a daily that take a known time, and the race that is made of them."""

from tests.support import dailies
from tests.support.clubs import new_club


async def attempt(player, pause_ms=0, challenge="beginner", *, resign=False):
    """With this pause before each click. Gives the game's id."""
    server = player.server
    await dailies.begin(player, challenge)
    cells = player.safe_cells(await server.mines(player.room))
    for cell in cells[:1] if resign else cells:
        server.clock.advance(pause_ms)
        await player.move("open", *cell)
    if resign:
        await player.send("resign")
    return (await player.expect("result"))["game"]


async def ask(server, path, viewer=None, **query):
    headers = viewer.headers if viewer else {}
    return await server.http.get(f"/api/v1/{path}", headers=headers, params=query)


def names_in(race):
    return [player["name"] for player in race["players"]]


async def club_race(server, challenge="intermediate"):
    """A club in which four have cleared today's board, each in a rhythm of their own.

    Sapper sets off fastest and then hits a mine, and Chorder gets past and wins.
    """
    day = dailies.next_noon(server)
    racers = [await server.player(name) for name in ("Sapper", "Chorder", "Flagless", "Digger")]
    club = await new_club(server, *racers)
    for racer, (early_ms, late_ms) in zip(
        racers, [(100, 900), (400, 200), (600, 600), (900, 700)], strict=True
    ):
        await dailies.begin(racer, challenge)
        mines = await server.mines(racer.room)
        cells = racer.safe_cells(mines)
        for number, cell in enumerate(cells):
            server.clock.advance(early_ms if number < len(cells) // 2 else late_ms)
            await racer.move("open", *cell)
            if racer is racers[0] and number == len(cells) // 2:
                await racer.move("open", *mines[0])
                server.clock.advance(3000)
        await racer.expect("result")
    return day, club, racers
