from collections.abc import Sequence

from msgspec import Struct
from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.rankings.tables import best_times
from minearena.store.database import upsert
from minearena.store.results import FinishedGame
from minearena.store.tables import players


class BestTime(Struct):
    level: str
    no_guess: bool
    time_ms: int
    game: str


class Record(Struct):
    id: str
    name: str
    games_played: int
    wins: int
    best_times: list[BestTime]


async def record_best_times(connection: AsyncConnection, finished: Sequence[FinishedGame]) -> None:
    rows = [
        {
            "player_id": standing.player,
            "level": game.match.settings.level,
            "no_guess": game.match.settings.no_guess,
            "time_ms": standing.time_ms,
            "game_id": game.id,
        }
        for game in finished
        if game.match.is_ranked(game.match.settings) and not game.match.interrupted
        for standing in game.standings
        if standing.time_ms is not None and standing.mistakes == 0
    ]
    if rows:
        statement = upsert(connection, best_times)
        new = statement.excluded
        keep_the_faster = statement.on_conflict_do_update(
            index_elements=best_times.primary_key,
            set_={"time_ms": new.time_ms, "game_id": new.game_id},
            where=new.time_ms < best_times.c.time_ms,
        )
        await connection.execute(keep_the_faster, rows)


async def record_of(connection: AsyncConnection, player_id: str) -> Record | None:
    row = (await connection.execute(select(players).where(players.c.id == player_id))).first()
    if row is None:
        return None
    bests = await connection.execute(
        select(best_times)
        .where(best_times.c.player_id == player_id)
        .order_by(best_times.c.level, best_times.c.no_guess)
    )
    times = [BestTime(best.level, best.no_guess, best.time_ms, best.game_id) for best in bests]
    return Record(row.id, row.name, row.games_played, row.wins, times)
