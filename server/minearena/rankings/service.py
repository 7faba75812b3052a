from minearena.rankings.best_times import record_best_times
from minearena.rooms.feature import Hooks, Node


class Rankings:
    def __init__(self, node: Node) -> None:
        self.hooks = Hooks(recorders=[record_best_times])
