"""Each player's progress through the rule variants."""

from minearena.gallery import progress, tables
from minearena.rooms.feature import Hooks, Node, export_of


class Gallery:
    def __init__(self, node: Node) -> None:
        self._node = node
        self.hooks = Hooks(
            recorders=[progress.record],
            voiders=[progress.void],
            forgetters=[progress.forget],
            exporters={"puzzles": export_of(tables.solves)},
        )

    async def progress_of(self, player_id: str) -> list[progress.Progress]:
        async with self._node.database.read() as connection:
            return await progress.progress_of(connection, player_id)
