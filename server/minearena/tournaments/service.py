"""Arenas, knockouts and rounds."""

from minearena.rooms.feature import Hooks, Node


class Tournaments:
    def __init__(self, node: Node) -> None:
        self._node = node
        self.hooks = Hooks()
