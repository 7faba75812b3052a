"""How players' attempts ended, for features that add the dailies up."""

from collections.abc import Collection
from datetime import date

from sqlalchemy import String, bindparam, select
from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.features.dailies.schedule import ends_ms
from minearena.features.dailies.tables import daily_attempts
from minearena.store.former_guests import former_guests
from minearena.store.sanctions import UNLISTED
from minearena.store.tables import players, results

_ATTEMPT = daily_attempts.c
_FORMER = former_guests.c
_PLAYERS = bindparam("players", type_=String, expanding=True)
_ENDED = select(*_ATTEMPT["day", "challenge", "time_ms", "mistakes"]).where(
    _ATTEMPT.day.between(bindparam("first"), bindparam("last")),
    _ATTEMPT.game_id.is_not(None),
    _ATTEMPT.listed,
)
_OWN = _ENDED.add_columns(_ATTEMPT.player_id).where(_ATTEMPT.player_id.in_(_PLAYERS))
_AS_GUESTS = (
    _ENDED.add_columns(_FORMER.player_id)
    .join(former_guests, _FORMER.guest_id == _ATTEMPT.player_id)
    .join(players, players.c.id == _FORMER.player_id)
    .where(_FORMER.player_id.in_(_PLAYERS), _FORMER.logged_in_ms < bindparam("until_ms"), ~UNLISTED)
    .order_by(_FORMER.number)
)


async def outcomes_of(
    connection: AsyncConnection, player_ids: Collection[str], first: date, last: date
) -> list[tuple[str, date, str, int | None, int]]:
    """The player, day, challenge, time and mistakes of each attempt that has ended, oldest first.

    One that was given up, held or voided has no time. Bots and banned players have no attempts.
    On a board that an account has not played, it has the attempt of the first of its former guests
    who did, unless they logged in after the last day.
    """
    wanted = {"players": list(player_ids), "first": first, "last": last, "until_ms": ends_ms(last)}
    found: dict[tuple[str, date, str], tuple[int | None, int]] = {}
    for query in (_OWN, _AS_GUESTS):
        for day, challenge, time_ms, mistakes, player in await connection.execute(query, wanted):
            found.setdefault((player, day, challenge), (time_ms, mistakes))
    return [(*key, *found[key]) for key in sorted(found)]


async def attempt_in(connection: AsyncConnection, game_id: str) -> tuple[str, date] | None:
    """The player and the day, if the game was an attempt at a daily."""
    seated = select(results.c.player_id).filter_by(game_id=game_id)
    query = select(_ATTEMPT.player_id, _ATTEMPT.day).filter_by(game_id=game_id)
    row = (await connection.execute(query.where(_ATTEMPT.player_id.in_(seated)))).first()
    return (row.player_id, row.day) if row else None
