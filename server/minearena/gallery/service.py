"""Each player's progress through the rule variants."""

from minearena.rooms.feature import Hooks, Node


class Gallery:
    def __init__(self, node: Node) -> None:
        self._node = node
        self.hooks = Hooks()
