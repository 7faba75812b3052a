from minearena.rooms.feature import Hooks, Node


class Duels:
    def __init__(self, node: Node) -> None:
        self.hooks = Hooks()
