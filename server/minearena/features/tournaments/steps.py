"""Takes one tournament a step on. All its state is in the database, so any node can."""

from collections.abc import Container
from typing import Literal

from sqlalchemy import ColumnElement, delete, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.features.rankings.glicko import Rating
from minearena.features.rankings.ratings import ratings_of
from minearena.features.tournaments import (
    arena,
    delisting,
    heats,
    knockout,
    outages,
    places,
    records,
    recurring,
    rounds,
)
from minearena.features.tournaments.model import LIVE, Entrant, Plan, Seating, Tournament
from minearena.features.tournaments.tables import entrants, tournaments

# Seeds a knockout whose own board has no ratings.
FALLBACK_LEVEL = "intermediate"

# busy: there is more to do at once. over: the tournament has just ended.
Progress = Literal["none", "some", "busy", "over"]


def is_due(now_ms: int) -> ColumnElement[bool]:
    """One that has started goes on, even if the clock is set back to before its start."""
    state = tournaments.c.state
    return (state == "running") | ((state == "scheduled") & (tournaments.c.starts_ms <= now_ms))


async def step(
    connection: AsyncConnection,
    tournament_id: str,
    attending: Container[str],
    now_ms: int,
    *,
    has_redis: bool = True,
) -> Progress:
    """Does nothing while someone else holds the tournament. To start a club's, lock the club."""
    query = select(tournaments).where(tournaments.c.id == tournament_id, is_due(now_ms))
    locked = query.with_for_update(key_share=True, skip_locked=True)
    if (row := (await connection.execute(locked)).first()) is None:
        return "none"
    tournament = records.tournament_in(row)
    changes = await delisting.follow_players(connection, tournament.id, now_ms)
    if tournament.state == "scheduled":
        if recurring.is_missed(tournament, now_ms):
            tournament.state = "cancelled"
        else:
            await _start(connection, tournament)
        if tournament.schedule_id is not None:
            await recurring.add_next(connection, tournament, now_ms)
    counted = await heats.count_finished(connection, tournament, now_ms)
    plan = Plan()
    if tournament.state == "running" and tournament.format == "arena":
        plan = await _plan_arena(connection, tournament, attending, now_ms)
    elif tournament.state == "running":
        plan, gone_out = await _plan_rounds(connection, tournament, attending, now_ms)
        changes += gone_out
    await heats.open_heats(connection, tournament, plan.seatings[: heats.AT_ONCE])
    if await outages.is_outage(connection, tournament.id, row.leases, has_redis=has_redis):
        await outages.mark_open_heats(connection, tournament.id)
    if plan.finished:
        await _finish(connection, tournament)
    if (tournament.state, tournament.round) != (row.state, row.round):
        await records.save_progress(connection, tournament)
        changes += 1
    if tournament.state not in LIVE:
        return "over"
    if max(counted, len(plan.seatings)) >= heats.AT_ONCE:
        return "busy"
    return "some" if changes or counted or plan.seatings else "none"


async def _start(connection: AsyncConnection, tournament: Tournament) -> None:
    tournament.state = "running"
    if tournament.format != "knockout":
        return
    # The bracket will have no room for them when their ban ends.
    barred = delete(entrants).filter_by(tournament_id=tournament.id, status="active", unlisted=True)
    await connection.execute(barred)
    everyone = await records.entrants_of(connection, tournament.id)
    field = [entrant for entrant in everyone if entrant.status == "active"]
    if len(field) < 2:
        tournament.state = "unplayed"
        return
    level = tournament.settings.level or FALLBACK_LEVEL
    ratings = await ratings_of(connection, [entrant.player_id for entrant in field])
    field.sort(key=lambda entrant: -ratings.get((entrant.player_id, level), Rating()).rating)
    for entrant in everyone:
        entrant.seed = 0
    for seed, entrant in enumerate(field, start=1):
        entrant.seed = seed
    await records.save_entrants(connection, tournament, everyone)


async def _plan_arena(
    connection: AsyncConnection, tournament: Tournament, attending: Container[str], now_ms: int
) -> Plan:
    own = entrants.c
    playing = select(func.count()).where(own.tournament_id == tournament.id, own.room.is_not(None))
    in_games = await connection.scalar(playing) or 0
    if not tournament.takes_entries(now_ms):
        return Plan(finished=not in_games)
    query = select(own.player_id, own.score, own.last_rival, own.free_since_ms)
    rows = await connection.execute(
        query.filter_by(tournament_id=tournament.id, status="active", unlisted=False, room=None)
    )
    idle = [arena.Free(*row) for row in rows.all()]
    free = [each for each in idle if each.player in attending]
    returning = [
        each
        for each in idle
        if each.player not in attending and abs(now_ms - each.since_ms) < arena.RETURN_MS
    ]
    present = in_games + len(free)
    if in_games and len(free) == 2 and present <= arena.SMALL_ARENA:
        met_twice = await _have_met_twice(connection, tournament, free)
        free = [each._replace(met_twice=met_twice) for each in free]
    pairs = arena.pair_up(free, present, now_ms, returning)
    return Plan([Seating([one.player, other.player]) for one, other in pairs])


async def _have_met_twice(
    connection: AsyncConnection, tournament: Tournament, two: list[arena.Free]
) -> bool:
    both = entrants.c.player_id.in_([each.player for each in two])
    one, other = [
        [mark.game for mark in entrant.marks[-2:] if mark.counts]
        for entrant in await records.entrants_of(connection, tournament.id, both)
    ]
    return len(one) == 2 and one == other


async def _plan_rounds(
    connection: AsyncConnection, tournament: Tournament, attending: Container[str], now_ms: int
) -> tuple[Plan, int]:
    """For both formats that have rounds. Also gives how many players went out."""
    field = await records.entrants_of(connection, tournament.id, entrants.c.seed > 0)
    were_in = [entrant for entrant in field if entrant.out_round is None]
    if tournament.format == "knockout":
        plan = knockout.advance(field, tournament.best_of or 1, now_ms)
        if plan.finished:
            _put_out_if_nobody_came(field, attending)
    else:
        plan = rounds.advance(tournament, field, now_ms)
    gone_out = [entrant for entrant in were_in if entrant.out_round is not None]
    await records.save_entrants(connection, tournament, gone_out)
    return plan, len(gone_out)


def _put_out_if_nobody_came(field: list[Entrant], attending: Container[str]) -> None:
    """Byes and walkovers make a champion, but not of someone who is away as well."""
    final = knockout.bracket(field)[-1][0]
    if final.winner is None or any(entrant.played for entrant in field):
        return
    if final.winner.player_id not in attending:
        final.winner.out_round = final.round


async def _finish(connection: AsyncConnection, tournament: Tournament) -> None:
    games = select(func.sum(entrants.c.games)).filter_by(tournament_id=tournament.id)
    took_place = tournament.format == "knockout" or await connection.scalar(games)
    tournament.state = "finished" if took_place else "unplayed"
    await places.award_trophies(connection, tournament)
