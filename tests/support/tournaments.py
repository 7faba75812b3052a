"""Setting up tournaments, and playing their games with scripted players."""

import asyncio
from datetime import UTC, datetime

from sqlalchemy import update

from minearena.store.tables import players as players_table
from minearena.tournaments.director import BREATH_S
from tests.support.accounts import call
from tests.support.player import eventually


async def change_player(server, player, **columns):
    async with server.database.write() as connection:
        await connection.execute(update(players_table).filter_by(id=player.id).values(**columns))


async def account(server, name="Organiser"):
    """Without the cost of hashing a password."""
    player = await server.guest(name)
    await change_player(server, player, guest=False)
    return player


def at(unix_ms):
    return datetime.fromtimestamp(unix_ms / 1000, UTC).isoformat()


class Event:
    """One tournament, through its HTTP routes."""

    def __init__(self, server, organiser, tournament_id):
        self.server = server
        self.organiser = organiser
        self.id = tournament_id
        self.path = f"tournaments/{tournament_id}"

    async def ask(self, action, player=None, method="POST"):
        caller = player or self.organiser
        return await call(self.server, f"{self.path}/{action}", caller, method=method)

    async def do(self, action, player=None, method="POST"):
        response = await self.ask(action, player, method)
        assert response.is_success, response.text

    async def page(self, viewer=None):
        return await self.server.get(f"/api/v1/{self.path}", viewer, page_size=100)

    async def table(self, column="score"):
        return [(line["player"]["name"], line[column]) for line in (await self.page())["standings"]]

    async def until(self, condition):
        async def holds():
            if condition(page := await self.page()):
                return page
            # A page is costly, and changes only as often as the director takes a turn.
            await asyncio.sleep(BREATH_S)
            return None

        return await eventually(holds)

    async def reaches(self, state):
        return await self.until(lambda page: page["tournament"]["state"] == state)

    async def counted(self, *players):
        """Waits until these players' last game is in the standings."""
        games = {player.id: player.game for player in players}
        await self.until(
            lambda page: all(
                games[line["player"]["id"]] in [mark["game"] for mark in line["sheet"]]
                for line in page["standings"]
                if line["player"]["id"] in games
            )
        )

    async def enter(self, *names):
        entrants = [await self.server.player(name) for name in names]
        for entrant in entrants:
            await self.do("join", entrant)
        return entrants

    async def attend(self, *players):
        for player in players:
            await player.send("attend", tournament=self.id)
            await player.expect("attending")

    async def seat(self, *players):
        """Takes players who attend, and are due to meet, into their game."""
        for player in players:
            await player.join((await player.expect("pairing"))["room"])
        await players[0].expect("snapshot", phase="countdown")
        self.server.skip_countdown()
        for player in players:
            await player.expect("snapshot", phase="playing")

    async def play(self, *players, wait_ms=15_000):
        """One game, which they finish in this order. With no grace, only the first does."""
        await self.attend(*players)
        self.server.clock.advance(wait_ms)
        await self.seat(*players)
        mines = await self.server.mines(players[0].room)
        await players[-1].move("flag", *mines[0])
        for player in players if players[0].snapshot["settings"]["grace_s"] else players[:1]:
            self.server.clock.advance(100)
            await player.clear(mines)
        for player in players:
            await player.expect("result")
        await self.counted(*players)
        return players[0].game


async def create(server, organiser=None, **fields):
    organiser = organiser or await account(server)
    body = {"title": "Club night", "settings": {"level": "beginner"}} | fields
    response = await call(server, "tournaments", organiser, **body)
    assert response.is_success, response.text
    return Event(server, organiser, response.json()["tournament"]["id"])


async def started(server, *names, **fields):
    """A running tournament, and its entrants."""
    event = await create(server, **fields)
    entrants = await event.enter(*names)
    await event.do("start")
    await event.reaches("running")
    return event, entrants
