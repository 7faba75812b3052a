"""A club whose members have all played every daily of this month, made in bulk."""

from datetime import date, timedelta
from typing import NamedTuple

from sqlalchemy import insert, text
from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.common.identifiers import new_id
from minearena.engine.protocol.outgoing import PlayerName
from minearena.features.accounts.tokens import Login
from minearena.features.clubs.invites import new_link
from minearena.features.clubs.roster import MAX_MEMBERS
from minearena.features.clubs.tables import club_members, clubs
from minearena.features.dailies.schedule import CHALLENGES
from minearena.features.leagues.handicap import RECENT_TIMES
from minearena.features.leagues.months import days_of, month_at, month_before
from minearena.features.leagues.rules import RulesEdit, change_rules
from minearena.features.leagues.tables import league_spells
from minearena.store.players import issue_token
from minearena.store.tables import players

# Those that cost the most to count.
RULES = RulesEdit(dropped_days=3, handicap=True)
LOGINS = 100


class FullClub(NamedTuple):
    id: str
    members: list[str]
    # Of some of the members. The first is the owner's.
    logins: list[Login]


async def found_full_club(connection: AsyncConnection, now_ms: int) -> FullClub:
    """Its members are new players. It began last month, in time for a full handicap.

    The days still to come are filled too, so that the month is whole on whichever day this runs.
    """
    club_id, month = new_id(), month_at(now_ms)
    names = [PlayerName(new_id(), f"Member {number}", False) for number in range(MAX_MEMBERS)]
    members = [name.id for name in names]
    rows = [{"id": name.id, "name": name.name, "guest": False, "created_ms": 0} for name in names]
    await connection.execute(insert(players), rows)
    club = {"id": club_id, "name": "Full house", "zone": "UTC", "public": False, "created_ms": 0}
    await connection.execute(insert(clubs), club)
    await new_link(connection, club_id, now_ms)
    keys = [{"club_id": club_id, "player_id": player_id} for player_id in members]
    roles = ["owner", *["member"] * (len(members) - 1)]
    await connection.execute(
        insert(club_members),
        [{**key, "role": role, "joined_ms": 0} for key, role in zip(keys, roles, strict=True)],
    )
    spell = {"first_month": month_before(month), "changed_ms": 0, "amendments": 0}
    await connection.execute(insert(league_spells), [{**key, **spell} for key in keys])
    await change_rules(connection, club_id, month, RULES)
    await _play_every_daily(connection, club_id, month)
    logins = [
        Login(name, await issue_token(connection, name.id, now_ms)) for name in names[:LOGINS]
    ]
    return FullClub(club_id, members, logins)


async def _play_every_daily(connection: AsyncConnection, club_id: str, month: date) -> None:
    before = [month - timedelta(days=back) for back in range(RECENT_TIMES, 0, -1)]
    boards = [(day, name) for day in before + days_of(month) for name in CHALLENGES]
    for salt, (day, name) in enumerate(boards):
        mixed = f"(row_number() OVER (ORDER BY player_id) * {48271 + 7919 * salt} % 1000003)"
        attempts = f"""INSERT INTO daily_attempts (player_id, day, challenge, room, state, game_id,
                time_ms, mistakes, flagless, guest)
            SELECT player_id, '{day}', '{name}', 'ABCDEF', 'cleared', player_id,
                10000 + {mixed} * {mixed} % 80000, 0, FALSE, FALSE
            FROM club_members WHERE club_id = :club ON CONFLICT DO NOTHING"""
        await connection.execute(text(attempts), {"club": club_id})
