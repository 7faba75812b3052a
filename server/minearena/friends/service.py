"""Friends, blocks, and who is online."""

from minearena.friends import tables  # noqa: F401
from minearena.rooms.feature import Hooks, Node


class Friends:
    def __init__(self, node: Node) -> None:
        self._node = node
        self.hooks = Hooks()
