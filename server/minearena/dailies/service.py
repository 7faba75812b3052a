from minearena.rooms.feature import Hooks, Node


class Dailies:
    def __init__(self, node: Node) -> None:
        self.hooks = Hooks()
