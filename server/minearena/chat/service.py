"""Chat in rooms, tournaments and the lobby."""

from minearena.rooms.feature import Hooks, Node


class Chat:
    def __init__(self, node: Node) -> None:
        self._node = node
        self.hooks = Hooks()
