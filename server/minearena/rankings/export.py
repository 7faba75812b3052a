"""A player's games and rankings, for the export of their data."""

from collections.abc import AsyncIterator
from typing import Any

import msgspec
from sqlalchemy import select

from minearena.game.board import Board
from minearena.match import views
from minearena.match.commands import Move, unpack_log
from minearena.match.settings import Settings
from minearena.rankings import tables
from minearena.rankings.tables import history
from minearena.rooms.feature import Hooks, Node, export_of
from minearena.store.paging import Page, pages_of
from minearena.store.tables import games, results

GAMES_IN_A_PAGE = 50

_TELLS_OF_THE_BOARD = ("seed", "mines", "moves", "solved_bbbv", "nf")
# `history` is the only index from a player to their games.
_GAMES = (
    select(history.c.game_id, history.c.finished_ms)
    .add_columns(*(column for column in games.c if column.name not in ("id", "finished_ms")))
    .add_columns(*(column for column in results.c if not column.primary_key))
    .select_from(history)
    .join(games, games.c.id == history.c.game_id)
    .join(results, (results.c.game_id == games.c.id) & (results.c.player_id == history.c.player_id))
)


async def _games(node: Node, player_id: str) -> AsyncIterator[bytes]:
    query = _GAMES.where(history.c.player_id == player_id)
    key = [history.c.finished_ms, history.c.game_id]
    async for page in pages_of(node.database, query, key, GAMES_IN_A_PAGE):
        yield await node.workers.reports.run(_encode_games, page, player_id, node.clock.now())


def _encode_games(page: Page, player_id: str, now_ms: int) -> bytes:
    """Unpacking the logs is too slow for the event loop."""
    return msgspec.json.encode([_game(row, player_id, now_ms) for row in page])


def _game(row: dict[str, Any], player_id: str, now_ms: int) -> dict[str, Any]:
    settings = msgspec.json.decode(row["settings"], type=Settings)
    seats = msgspec.json.decode(row["players"], type=list[str])
    own_seat = seats.index(player_id)
    layout, log = row.pop("layout"), row.pop("log")
    secret = settings.keeps_board_secret(now_ms)
    game = row | {"settings": views.settings_view(settings), "players": seats, "secret": secret}
    if secret:
        return game | dict.fromkeys(_TELLS_OF_THE_BOARD)
    mines = Board.unpack(layout).mine_cells() if layout else []
    moves = [
        (command.at_ms, command.action, command.x, command.y)
        for command in unpack_log(log)
        if isinstance(command, Move) and command.seat == own_seat
    ]
    return game | {"mines": mines, "moves": moves}


HOOKS = Hooks(
    exporters={
        "games": _games,
        "ratings": export_of(tables.ratings),
        "rating_changes": export_of(tables.rating_changes),
        "leaderboard_entries": export_of(tables.ladder_entries),
        "tallies": export_of(tables.tallies),
        "rivalries": export_of(tables.rivalries),
    }
)
