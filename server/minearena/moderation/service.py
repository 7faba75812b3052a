"""Reports, and the moderators' actions."""

from minearena.rooms.feature import Hooks, Node


class Moderation:
    def __init__(self, node: Node) -> None:
        self._node = node
        self.hooks = Hooks()
