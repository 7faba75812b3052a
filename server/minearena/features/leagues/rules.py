"""Changes a club's rules, from this month on."""

from datetime import date
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.common.errors import RefusalError
from minearena.common.text import gettext
from minearena.features.dailies.schedule import CHALLENGES
from minearena.features.leagues.league import read_version
from minearena.features.leagues.scoring import MAX_DROPPED_DAYS, LeagueRules
from minearena.features.leagues.tables import league_rules
from minearena.store.upserts import overwrite
from minearena.web.query import read_choice


class RulesEdit(Struct, forbid_unknown_fields=True, omit_defaults=True):
    boards: list[str] | None = None
    weekends: bool | None = None
    dropped_days: Annotated[int, Meta(ge=0, le=MAX_DROPPED_DAYS)] | None = None
    handicap: bool | None = None


async def change_rules(
    connection: AsyncConnection, club_id: str, month: date, edit: RulesEdit
) -> LeagueRules:
    """The club must be locked."""
    changes = msgspec.to_builtins(edit)
    if edit.boards is not None:
        changes["boards"] = _read_boards(edit.boards)
    before = (await read_version(connection, club_id, month)).league_rules()
    rules = msgspec.structs.replace(before, **changes)
    row = {"club_id": club_id, "first_month": month, "rules": msgspec.json.encode(rules).decode()}
    await overwrite(connection, league_rules, [row])
    return rules


def _read_boards(typed: list[str]) -> tuple[str, ...]:
    chosen = {read_choice(name, "board", CHALLENGES, "bad_request") for name in typed}
    if not chosen:
        raise RefusalError("bad_request", gettext("Choose at least one board for the league."))
    return tuple(name for name in CHALLENGES if name in chosen)
