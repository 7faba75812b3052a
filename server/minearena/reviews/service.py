from minearena.rooms.feature import Hooks, Node


class Reviews:
    def __init__(self, node: Node) -> None:
        self.hooks = Hooks()
