"""Races that are played by reason, at set speeds, for spectators to look at."""

from tests.support.simple_solver import reasoned_moves


async def seated(server, names, mode="race", **settings):
    """Players of these names in a game that has just started."""
    players = [await server.player(name) for name in names]
    await players[0].create(mode, **settings)
    for player in players[1:]:
        await player.join(players[0].room)
    await server.start_game(players)
    return players


class Race:
    """Every second player takes each dozen cells backwards, so that they share the ground."""

    def __init__(self, server, players, board):
        self.server, self.players, self.board = server, players, board
        cells = [move[1:] for move in reasoned_moves(board) if move[0] == "open"]
        dozens = [cells[start : start + 12] for start in range(0, len(cells), 12)]
        backwards = [cell for dozen in dozens for cell in reversed(dozen)]
        self.left = [list(backwards if seat % 2 else cells) for seat in range(len(players))]

    @classmethod
    async def of(cls, server, names, **settings):
        players = await seated(server, names, **settings)
        return cls(server, players, await server.board(players[0].room))

    async def run(self, seconds, *rates):
        """Each player makes so many clicks a second."""
        for _ in range(seconds):
            for turn in range(max(rates)):
                self.server.clock.advance(1000 // max(rates))
                for player, left, rate in zip(self.players, self.left, rates, strict=True):
                    if turn < rate and left:
                        await player.move("open", *left.pop(0))

    async def hit_a_mine(self, seat):
        await self.players[seat].move("open", *self.board.mine_cells()[-1])


EMBED = """async ([code, size, background]) => {
    const main = [...document.scripts].find(({ src }) => src.endsWith("main.js"));
    const { showLiveGame } = await import(new URL("game/watching/live-game.js", main.src));
    const host = document.body.appendChild(document.createElement("div"));
    Object.assign(host.style, { position: "fixed", inset: 0, zIndex: 99, background });
    showLiveGame(host, { code, size, signal: new AbortController().signal });
}"""


async def embed(tab, room, size, background="none"):
    """Lays the view over the whole of the tab's page."""
    await tab.page.evaluate(EMBED, [room, size, background])
    await tab.page.locator(".watch-view").wait_for()
