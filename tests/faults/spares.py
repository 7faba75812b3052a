"""Nodes that restart at once, from an interpreter that did its importing ahead of time."""

import asyncio
import json
import sys
from collections import deque

from tests.support.servers import ServerProcess, environment_without_flags

_AWAIT_COMMAND = """
import json, sys
import minearena.cli.serve
from minearena.cli.main import main
sys.argv[1:] = json.loads(sys.stdin.readline() or sys.exit())
sys.exit(main())
"""


class Spares:
    def __init__(self):
        self._waiting = deque()

    async def add(self):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), asyncio.subprocess.PIPE)
        command = [sys.executable, "-c", _AWAIT_COMMAND]
        environment = environment_without_flags()
        self._waiting.append(
            await asyncio.create_subprocess_exec(*command, env=environment, **pipes)
        )

    async def run(self, arguments):
        """The oldest runs the command, and a new one joins the line."""
        await self.add()
        process = self._waiting.popleft()
        process.stdin.write(json.dumps(arguments).encode() + b"\n")
        process.stdin.close()
        return process

    async def close(self):
        for process in self._waiting:
            process.kill()
            await process.communicate()


class Node(ServerProcess):
    spares = None

    async def launch(self, arguments):
        if self.spares is None:
            return await super().launch(arguments)
        return await self.spares.run(arguments)
