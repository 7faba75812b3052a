from minearena.rooms.feature import Hooks, Node


class Challenges:
    def __init__(self, node: Node) -> None:
        self.hooks = Hooks()
