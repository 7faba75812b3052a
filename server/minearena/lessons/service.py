from minearena.rooms.feature import Hooks, Node


class Lessons:
    def __init__(self, node: Node) -> None:
        self.hooks = Hooks()
