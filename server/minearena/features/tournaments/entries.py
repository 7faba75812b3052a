"""What players and organisers do to a tournament. Each change is made with its row locked."""

from collections.abc import Container

from sqlalchemy import bindparam, delete, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.common.errors import RefusalError
from minearena.common.identifiers import is_id
from minearena.common.text import counted, gettext
from minearena.engine.protocol.outgoing import PlayerName
from minearena.features.tournaments import access, casting, places, records
from minearena.features.tournaments.model import LIVE, Entrant, Tournament
from minearena.features.tournaments.tables import casters, entrants, tournaments
from minearena.store.sanctions import UNLISTED
from minearena.store.tables import players

FORGOTTEN_TITLE = "Tournament"

# Built once: a whole arena asks it between any two games.
_STATUS = (
    select(entrants.c.status)
    .filter_by(tournament_id=bindparam("tournament"), player_id=bindparam("player"))
    .join(tournaments)
    .where(access.visible_to(bindparam("player")))
)


async def join(
    connection: AsyncConnection,
    tournament: Tournament,
    player: PlayerName,
    now_ms: int,
    casters_shown: Container[str] | None = None,
) -> None:
    """Also ends a pause, and agrees to the casters."""
    refuse_bot(player)
    if not await access.may_enter(connection, tournament, player.id):
        raise RefusalError("forbidden", gettext("This tournament is for its club's members."))
    entrant = await records.find_entrant(connection, tournament.id, player.id)
    if entrant is not None and entrant.status == "removed":
        raise RefusalError("removed", gettext("You were removed from this tournament."))
    await _check_casters(connection, tournament, player, casters_shown)
    if entrant is not None and not entrant.knows_casters:
        entrant.knows_casters = True
        await records.save_entrants(connection, tournament, [entrant])
    if entrant is not None and entrant.status == "active":
        return
    if not tournament.takes_entries(now_ms):
        _require_live(tournament)
        raise RefusalError("entries_closed", gettext("This tournament takes no more entries."))
    if entrant is not None:
        entrant.status = "active"
        await records.save_entrants(connection, tournament, [entrant])
        return
    taken = func.count().filter(entrants.c.status != "removed")
    query = select(taken, func.max(entrants.c.seed)).where(
        entrants.c.tournament_id == tournament.id
    )
    count, last_seed = (await connection.execute(query)).one()
    if count >= tournament.max_players and not await _free_places(connection, tournament):
        message = counted(
            "This tournament is full: it takes {count} players.", count=tournament.max_players
        )
        raise RefusalError("tournament_full", message)
    await records.add_entrant(connection, tournament, Entrant(player.id, (last_seed or 0) + 1))


async def leave(connection: AsyncConnection, tournament: Tournament, player_id: str) -> None:
    """Before the start it leaves no trace. After it, the results so far stay."""
    _require_live(tournament)
    own = {"tournament_id": tournament.id, "player_id": player_id, "status": "active"}
    if tournament.state == "scheduled":
        await connection.execute(delete(entrants).filter_by(**own))
    else:
        await connection.execute(update(entrants).filter_by(**own).values(status="paused"))


async def remove(connection: AsyncConnection, tournament: Tournament, player_id: str) -> None:
    """Even after the end, when it takes a trophy away."""
    statement = update(entrants).filter_by(tournament_id=tournament.id, player_id=player_id)
    removal = statement.values(status="removed")
    if not is_id(player_id) or not (await connection.execute(removal)).rowcount:
        raise RefusalError("no_such_player", gettext("That player is not in this tournament."))
    await places.award_trophies(connection, tournament)


async def start_now(connection: AsyncConnection, tournament: Tournament, now_ms: int) -> None:
    _require_live(tournament)
    field = select(func.count()).where(records.listed_in(tournament.id))
    if (await connection.scalar(field) or 0) < 2:
        raise RefusalError("too_few_players", gettext("It takes two players to start early."))
    tournament.starts_ms = min(tournament.starts_ms, now_ms)
    await records.save_progress(connection, tournament)


async def cancel(connection: AsyncConnection, tournament: Tournament) -> None:
    """Games under way are played out, and count for nothing here."""
    _require_live(tournament)
    tournament.state = "cancelled"
    await records.save_progress(connection, tournament)
    seated = update(entrants).filter_by(tournament_id=tournament.id)
    await connection.execute(seated.values(room=None))


async def forget(connection: AsyncConnection, player_id: str) -> None:
    """Past results stay, as games do, under the name of a former player."""
    entered = select(entrants.c.tournament_id).filter_by(player_id=player_id)
    concerned = tournaments.c.id.in_(entered) | (tournaments.c.organiser_id == player_id)
    locked = await records.lock_tournaments(connection, concerned | records.cast_by(player_id))
    await connection.execute(delete(casters).filter_by(player_id=player_id))
    # Deletion ends a ban, which must not give back the places that it took.
    if await connection.scalar(select(UNLISTED).where(players.c.id == player_id)):
        theirs = update(entrants).filter_by(player_id=player_id)
        await connection.execute(theirs.values(status="removed"))
    for tournament in [each for each in locked if each.state in LIVE]:
        await leave(connection, tournament, player_id)
        # A club's admins can run its tournament.
        is_orphaned = tournament.organiser_id == player_id and tournament.club_id is None
        if is_orphaned and tournament.state == "scheduled":
            await cancel(connection, tournament)
    organised = update(tournaments).filter_by(organiser_id=player_id)
    await connection.execute(organised.values(organiser_id=None, title=FORGOTTEN_TITLE))


async def require_entered(connection: AsyncConnection, tournament_id: str, player_id: str) -> None:
    key = {"tournament": tournament_id, "player": player_id}
    if not is_id(tournament_id) or await connection.scalar(_STATUS, key) in (None, "removed"):
        await access.require_visible_tournament(connection, tournament_id, player_id)
        raise RefusalError("not_entered", gettext("You are not in this tournament. Join it first."))


def refuse_bot(player: PlayerName) -> None:
    if player.bot:
        raise RefusalError(
            "people_only", gettext("Tournaments are for people. A bot can play in any room.")
        )


async def _check_casters(
    connection: AsyncConnection,
    tournament: Tournament,
    player: PlayerName,
    shown: Container[str] | None,
) -> None:
    if await casting.has_cast(connection, tournament.id, player.id):
        message = gettext("A tournament's caster cannot play in it.")
        raise RefusalError("caster_cannot_play", message)
    present = [] if shown is None else await casting.casters_of(connection, tournament.id)
    for caster in present:
        if caster.id not in (shown or ()):
            message = gettext(
                "{name} has just become a caster, and would see your board. Join again to agree.",
                name=caster.name,
            )
            raise RefusalError("casters_changed", message)


async def _free_places(connection: AsyncConnection, tournament: Tournament) -> int:
    """A banned player's place is kept for their return, but only if they have had a game."""
    idle = delete(entrants).filter_by(
        tournament_id=tournament.id, unlisted=True, marks="[]", room=None
    )
    return (await connection.execute(idle.where(entrants.c.status != "removed"))).rowcount


def _require_live(tournament: Tournament) -> None:
    if tournament.state not in LIVE:
        raise RefusalError("tournament_over", gettext("This tournament is over."))
