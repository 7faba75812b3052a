"""Quests, experience, achievements and seasons."""

from minearena.rooms.feature import Hooks, Node


class Quests:
    def __init__(self, node: Node) -> None:
        self._node = node
        self.hooks = Hooks()
