from minearena.rooms.feature import Hooks, Node


class Imports:
    def __init__(self, node: Node) -> None:
        self.hooks = Hooks()
