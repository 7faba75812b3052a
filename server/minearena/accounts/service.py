from minearena.rooms.feature import Hooks, Node


class Accounts:
    def __init__(self, node: Node) -> None:
        self.hooks = Hooks()
