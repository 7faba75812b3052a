"""Asking what a broadcast has on air, and a race that is worth showing."""

from minearena.engine.game.play import Play
from minearena.features.tournaments import model
from tests.support.player import eventually

LONG_BREAK_MS = 5 * 60_000


def lengthen_breaks(monkeypatch):
    """The clock runs while a test looks at a replay, and the next game would not wait for it."""
    monkeypatch.setattr(model, "BREAK_MS", LONG_BREAK_MS)


async def on_air(server, channel, until=lambda _: True, viewer=None):
    """An answer is shared for a moment, so a change takes that long to show."""

    async def holds():
        broadcast = await server.get(f"/api/v1/broadcasts/{channel}", viewer)
        return until(broadcast) and broadcast

    return await eventually(holds)


def score_in(game):
    return {side["player"]["name"]: side["score"] for side in game["sides"]}


def clicks_that_clear(board, order):
    play = Play(board)
    play.apply("open", *board.start)
    cells = sorted(board.grid.cells(board.safe), key=order)
    return [cell for cell in cells if play.apply("open", *cell).opened]


class Comeback:
    """The loser leads, hits a mine, and is passed."""

    def __init__(self, server, board, winner, loser):
        self.server, self.board, self.winner, self.loser = server, board, winner, loser
        self.clicks = clicks_that_clear(board, lambda cell: cell)

    async def first_half(self):
        count = len(self.clicks)
        for number, cell in enumerate(self.clicks[: count * 3 // 4]):
            await self._open(self.loser, cell)
            if number % 2:
                await self._open(self.winner, self.clicks.pop(0))

    async def second_half(self):
        await self._open(self.loser, self.board.mine_cells()[-1])
        for cell in self.clicks:
            await self._open(self.winner, cell)
        if self.loser.snapshot["settings"]["grace_s"]:
            await self.loser.send("resign")
        for player in (self.winner, self.loser):
            await player.expect("result")

    async def play(self):
        await self.first_half()
        await self.second_half()

    async def _open(self, player, cell):
        self.server.clock.advance(250)
        await player.move("open", *cell)
