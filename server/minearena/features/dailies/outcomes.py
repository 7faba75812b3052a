"""How players' attempts ended, for features that add the dailies up."""

from collections.abc import Collection, Sequence
from datetime import date

from sqlalchemy import Row, bindparam, select
from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.features.dailies.tables import daily_attempts
from minearena.store.tables import results

_ATTEMPT = daily_attempts.c
_OUTCOMES = (
    select(_ATTEMPT.player_id, _ATTEMPT.day, _ATTEMPT.challenge, _ATTEMPT.time_ms)
    .add_columns(_ATTEMPT.mistakes)
    .where(
        _ATTEMPT.player_id.in_(bindparam("players", expanding=True)),
        _ATTEMPT.day.between(bindparam("first"), bindparam("last")),
        _ATTEMPT.game_id.is_not(None),
        _ATTEMPT.listed,
    )
    .order_by(_ATTEMPT.player_id, _ATTEMPT.day)
)


async def outcomes_of(
    connection: AsyncConnection, player_ids: Collection[str], first: date, last: date
) -> Sequence[Row[str, date, str, int | None, int]]:
    """The player, day, challenge, time and mistakes of each attempt that has ended, oldest first.

    One that was given up, held or voided has no time. Bots and banned players have no attempts.
    """
    wanted = {"players": list(player_ids), "first": first, "last": last}
    return (await connection.execute(_OUTCOMES, wanted)).all()


async def attempt_in(connection: AsyncConnection, game_id: str) -> tuple[str, date] | None:
    """The player and the day, if the game was an attempt at a daily."""
    seated = select(results.c.player_id).filter_by(game_id=game_id)
    query = select(_ATTEMPT.player_id, _ATTEMPT.day).filter_by(game_id=game_id)
    row = (await connection.execute(query.where(_ATTEMPT.player_id.in_(seated)))).first()
    return (row.player_id, row.day) if row else None
