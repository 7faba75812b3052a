"""Seating the built-in opponents, and letting their time pass quickly."""

import asyncio
from contextlib import asynccontextmanager

from tests.support.accounts import PASSWORD, call


def bots_in(message):
    return [seat for seat in message["players"] if seat.get("bot")]


async def add_bot(host, strength="master"):
    """Gives its seat, once it is ready."""
    await host.catch_up()
    last = next(message for message in reversed(host.seen) if "players" in message)
    before = {seat["id"] for seat in last["players"]}

    def newcomers(message):
        return [seat for seat in bots_in(message) if seat["ready"] and seat["id"] not in before]

    await host.send("add_bot", strength=strength)
    return newcomers(await host.expect("room", where=newcomers))[0]


async def against_bot(server, mode="race", strength="master", **settings):
    """A player, in a game that has just started, and the bot's id."""
    player = await server.player("Host")
    await player.send("play_bot", mode=mode, strength=strength, **settings)
    await player.expect("snapshot", phase="countdown")
    server.skip_countdown()
    await player.expect("snapshot", phase="playing")
    return player, bots_in(player.snapshot)[0]["id"]


@asynccontextmanager
async def hurried(clock, step_ms=100):
    async def hurry():
        while True:
            await asyncio.sleep(0.005)
            clock.advance(step_ms)

    task = asyncio.create_task(hurry())
    try:
        yield
    finally:
        task.cancel()


async def declare_bot(server, account):
    response = await call(server, "me/bot", account, password=PASSWORD)
    assert response.json()["player"]["bot"], response.text
