"""The built-in opponents."""

from minearena.rooms.feature import Hooks, Node


class Bots:
    def __init__(self, node: Node) -> None:
        self._node = node
        self.hooks = Hooks()
