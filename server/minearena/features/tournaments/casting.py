"""Who casts a tournament, and which of its games they see. Each change is made with it locked."""

from collections.abc import Collection

from sqlalchemy import delete, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.common.errors import RefusalError
from minearena.common.identifiers import is_id
from minearena.common.text import counted, gettext
from minearena.engine.protocol.outgoing import PlayerName
from minearena.features.tournaments import access, records
from minearena.features.tournaments.model import LIVE, Tournament
from minearena.features.tournaments.tables import casters, entrants, heats, tournaments
from minearena.store.players import name_in, names_of
from minearena.store.sanctions import refusals_for
from minearena.store.tables import players

MAX_CASTERS = 5

IS_CASTING = ~casters.c.dismissed


async def appoint(
    connection: AsyncConnection, tournament: Tournament, player_id: str | None, now_ms: int
) -> None:
    """Whoever has already joined is not watched until they have agreed, by joining again."""
    if tournament.state != "scheduled":
        message = gettext("A caster can be appointed only before the tournament starts.")
        raise RefusalError("too_late_to_cast", message)
    if player_id is None:
        message = gettext("No account has that name. Check it, or paste a link to their profile.")
        raise RefusalError("no_such_player", message)
    present = await casters_of(connection, tournament.id)
    if any(caster.id == player_id for caster in present):
        return
    player = (await names_of(connection, [player_id]))[player_id]
    await _refuse_unfit(connection, tournament, player, now_ms)
    if len(present) >= MAX_CASTERS:
        message = counted("A tournament may have {count} casters.", count=MAX_CASTERS)
        raise RefusalError("too_many_casters", message)
    row = {"tournament_id": tournament.id, "player_id": player_id, "dismissed": False}
    await connection.execute(insert(casters), row)
    entered = update(entrants).filter_by(tournament_id=tournament.id)
    await connection.execute(entered.values(knows_casters=False))


async def dismiss(connection: AsyncConnection, tournament: Tournament, player_id: str) -> None:
    """Before the start they have seen nothing, and may play. After it they never can."""
    key = {"tournament_id": tournament.id, "player_id": player_id}
    dismissal = update(casters).filter_by(**key).values(dismissed=True)
    if not is_id(player_id) or not (await connection.execute(dismissal)).rowcount:
        raise RefusalError("no_such_player", gettext("That player does not cast this tournament."))
    if tournament.state == "scheduled":
        await connection.execute(delete(casters).filter_by(**key))


async def has_cast(connection: AsyncConnection, tournament_id: str, player_id: str | None) -> bool:
    """Casts it, or did so after its start."""
    query = select(casters).filter_by(tournament_id=tournament_id, player_id=player_id)
    return (await connection.execute(query)).first() is not None


async def casters_of(connection: AsyncConnection, tournament_id: str) -> list[PlayerName]:
    return (await casters_by_tournament(connection, [tournament_id])).get(tournament_id, [])


async def casters_by_tournament(
    connection: AsyncConnection, tournament_ids: Collection[str]
) -> dict[str, list[PlayerName]]:
    query = select(casters.c.tournament_id, players).join_from(casters, players)
    query = query.where(casters.c.tournament_id.in_(tournament_ids), IS_CASTING)
    found: dict[str, list[PlayerName]] = {}
    for row in await connection.execute(query.order_by(players.c.name)):
        found.setdefault(row.tournament_id, []).append(name_in(row))
    return found


async def not_told(connection: AsyncConnection, tournament_id: str) -> set[str]:
    """The entrants who have not agreed since the latest caster was appointed."""
    query = select(entrants.c.player_id).where(records.listed_in(tournament_id))
    return set(await connection.scalars(query.where(~entrants.c.knows_casters)))


async def casting_in(
    connection: AsyncConnection, heat_ids: Collection[str]
) -> set[tuple[str, str]]:
    """Each of these games with each caster whom its tournament still has."""
    query = select(heats.c.id, casters.c.player_id).where(
        heats.c.id.in_(heat_ids), heats.c.tournament_id == casters.c.tournament_id, IS_CASTING
    )
    return {(heat, caster) for heat, caster in await connection.execute(query)}


async def remove_guest(connection: AsyncConnection, guest_id: str, account_id: str) -> bool:
    """A guest who turns out to be a caster is out of that tournament.

    Any guest with an entry counts as having something, which ends their tokens. Otherwise they
    could play on after their account was appointed.
    """
    entered = tournaments.c.id.in_(select(entrants.c.tournament_id).filter_by(player_id=guest_id))
    live = await records.lock_tournaments(connection, entered & tournaments.c.state.in_(LIVE))
    for tournament in live:
        if not await has_cast(connection, tournament.id, account_id):
            continue
        key = {"tournament_id": tournament.id, "player_id": guest_id}
        if tournament.state == "scheduled":
            await connection.execute(delete(entrants).filter_by(**key))
        else:
            await connection.execute(update(entrants).filter_by(**key).values(status="removed"))
            # The guest's game may be under way, with the rival's board on the caster's screen.
            await dismiss(connection, tournament, account_id)
        await connection.execute(update(tournaments).filter_by(id=tournament.id).values(stale=True))
    return bool(live)


async def _refuse_unfit(
    connection: AsyncConnection, tournament: Tournament, player: PlayerName, now_ms: int
) -> None:
    name = player.name
    entrant = await records.find_entrant(connection, tournament.id, player.id)
    if player.guest or player.bot:
        message = gettext(
            "{name} cannot cast, because only a person with an account can.", name=name
        )
    elif await refusals_for(connection, "ban", [player.id], now_ms):
        message = gettext("{name} cannot cast while banned.", name=name)
    elif not await access.may_enter(connection, tournament, player.id):
        message = gettext("{name} cannot cast, because they are not in the club.", name=name)
    elif entrant is not None and entrant.status != "removed":
        message = gettext(
            "{name} has joined as a player, and must leave the tournament to cast it.", name=name
        )
    else:
        return
    raise RefusalError("cannot_cast", message)
