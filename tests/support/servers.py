"""Real servers for tests: in the test's own event loop with a movable clock, or as a process."""

import asyncio
import os
import re
import signal
import ssl
import sys
from contextlib import AsyncExitStack

import httpx

from minearena.app import serving
from minearena.engine.game.board import Board
from minearena.node.config import Config
from minearena.rooms.lifecycle import COUNTDOWN_MS
from minearena.rooms.roster import Roster
from minearena.store import games, rooms
from minearena.store.database import Database, read_database_url
from tests.support import hand
from tests.support.clock import MovableClock
from tests.support.player import PATIENCE_S, Player
from tests.support.traffic import check_answer

# Loading the system's certificates for each client takes longer than most tests.
_NO_CERTIFICATES = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


class Server:
    """What tests do with a server of either kind. Use it as `async with`."""

    def __init__(self, database_url):
        self.database = Database(read_database_url(database_url))
        self.url = None
        self.sockets = []

    async def __aenter__(self):
        await self.start()
        self.http = httpx.AsyncClient(
            base_url=self.url,
            timeout=PATIENCE_S,
            trust_env=False,
            verify=_NO_CERTIFICATES,
            event_hooks={"response": [check_answer]},
        )
        return self

    async def __aexit__(self, *_):
        for socket in self.sockets:
            socket.transport.abort()
        await self.http.aclose()
        await self.stop()
        await self.database.close()

    async def restart(self):
        """On the same port and the same data."""
        await self.stop()
        await self.start()

    async def get(self, path, player=None, **parameters):
        headers = player.headers if player else {}
        response = await self.http.get(path, headers=headers, params=parameters or None)
        assert response.is_success, response.text
        return response.json()

    async def guest(self, name):
        response = await self.http.post("/api/v1/guests", json={"name": name})
        self.http.cookies.clear()
        assert response.is_success, response.text
        return Player(self, response.json()["player"], response.json()["token"])

    async def player(self, name):
        return await (await self.guest(name)).connect()

    async def board(self, room) -> Board:
        """The board of a room's game, read from the database behind the players' backs."""
        async with self.database.read() as connection:
            roster = Roster.from_json((await rooms.find_room(connection, room)).roster)
            game = await games.find_game(connection, roster.game)
            match = game.match_at_start()
            match.replay(await games.commands_of(connection, game))
        return match.board

    async def mines(self, room):
        return (await self.board(room)).mine_cells()

    async def lobby(self, mode="race", players=2, **settings):
        """A room's players, the host first. The board is Beginner unless a size is given."""
        if "width" not in settings:
            settings.setdefault("level", "beginner")
        host = await self.player("Host")
        await host.create(mode, **settings)
        friends = [await self.player(f"Friend {number}") for number in range(1, players)]
        for friend in friends:
            await friend.join(host.room)
        return [host, *friends]

    async def start_game(self, players):
        for player in players:
            await player.send("ready")
        await players[0].expect("snapshot", phase="countdown")
        self.skip_countdown()
        for player in players:
            await player.expect("snapshot", phase="playing")

    async def game(self, mode="race", players=2, **settings):
        """Players in a game that has just started."""
        seated = await self.lobby(mode, players, **settings)
        await self.start_game(seated)
        return seated

    def skip_countdown(self):
        pass


class LoopServer(Server):
    def __init__(self, database_url, workers, clock=None, **options):
        super().__init__(database_url)
        self.config = Config(read_database_url(database_url), **{"port": 0} | options)
        self.clock = clock or MovableClock()
        self._workers = workers
        self._running = AsyncExitStack()

    async def start(self):
        server = serving(self.config, self.clock, self._workers)
        started = await self._running.enter_async_context(server)
        self.config, self.node, self.services = started.config, started.node, started.services
        hand.clocks.append(self.clock)
        self._running.callback(hand.clocks.remove, self.clock)
        self.url = f"http://127.0.0.1:{self.config.port}"

    async def stop(self):
        await self._running.aclose()

    def skip_countdown(self):
        self.clock.advance(COUNTDOWN_MS)


class ServerProcess(Server):
    """`minearena serve`. After `kill`, `start` brings it back on the same port."""

    def __init__(self, database_url, redis_url=None, flags=()):
        super().__init__(database_url)
        self.flags = ["--database-url", database_url, *flags]
        if redis_url:
            self.flags += ["--redis-url", redis_url]
        self.port = 0
        self.process = None
        self.log = ""

    async def launch(self, arguments):
        return await asyncio.create_subprocess_exec(
            *[sys.executable, "-m", "minearena", *arguments],
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.PIPE,
            env=environment_without_flags(),
        )

    async def start(self):
        self.process = await self.launch(["serve", "--port", str(self.port), *self.flags])
        self._logging = asyncio.create_task(self._keep_log(self.process.stderr))
        greeting = (await asyncio.wait_for(self.process.stdout.readline(), 60)).decode()
        address = re.search(r"http://\S+:(\d+)", greeting)
        if address is None:
            await self._logging
        assert address, self.log
        self.url, self.port = address[0], int(address[1])

    async def kill(self):
        await self.stop(signal.SIGKILL)

    async def stop(self, how=signal.SIGTERM):
        if self.process.returncode is None:
            self.process.send_signal(how)
            self.process.send_signal(signal.SIGCONT)
        # The log closes only once the worker processes, which share it, are gone too.
        await asyncio.wait_for(self._logging, PATIENCE_S)
        await self.process.wait()

    async def _keep_log(self, stream):
        async for line in stream:
            self.log += line.decode()


def environment_without_flags():
    return {name: value for name, value in os.environ.items() if not name.startswith("MINEARENA_")}
