"""A tournament's standings and bracket, read from its entrants' rows."""

from sqlalchemy import bindparam, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.rankings.choices import Paging
from minearena.store.players import name_in, names_of
from minearena.store.tables import players
from minearena.tournaments import knockout, records, scoring
from minearena.tournaments.model import Tournament
from minearena.tournaments.tables import entrants
from minearena.tournaments.views import EntrantLine, GameMark, TieSide, TieView

SHEET_LENGTH = 12

_RANK = func.row_number().over(order_by=records.BEST_FIRST).label("rank")
_RANKED = select(entrants, _RANK).where(records.listed_in(bindparam("tournament"))).subquery()
# Built once: every follower asks it after every change.
_LINES = (
    select(_RANKED, players.c.id, players.c.name, players.c.guest, players.c.bot)
    .join(players, players.c.id == _RANKED.c.player_id)
    .where(
        _RANKED.c.rank.between(bindparam("first"), bindparam("last"))
        | (_RANKED.c.player_id == bindparam("viewer"))
    )
    .order_by(_RANKED.c.rank)
)


async def lines_of(
    connection: AsyncConnection, tournament: Tournament, paging: Paging, viewer: str | None = None
) -> tuple[list[EntrantLine], EntrantLine | None]:
    """A page of the standings, and the viewer's own line, on whichever page that is."""
    first, last = paging.offset + 1, paging.offset + paging.size
    wanted = {"tournament": tournament.id, "first": first, "last": last, "viewer": viewer}
    rows = await connection.execute(_LINES, wanted)
    lines = [_line(tournament, row) for row in rows]
    own = next((line for line in lines if line.player.id == viewer), None)
    return [line for line in lines if first <= line.rank <= last], own


async def bracket_of(connection: AsyncConnection, tournament: Tournament) -> list[list[TieView]]:
    if tournament.format != "knockout" or tournament.state not in ("running", "finished"):
        return []
    field = await records.entrants_of(connection, tournament.id, entrants.c.seed > 0)
    names = await names_of(connection, [entrant.player_id for entrant in field])

    def view(tie: knockout.Tie) -> TieView:
        sides = [
            TieSide(names[side.player_id], side.seed, tie.wins_of(side)) if side else None
            for side in tie.sides
        ]
        room = tie.still_in[0].room if tie.ready and not tie.decided else None
        return TieView(sides, tie.ready, tie.winner.player_id if tie.winner else None, room)

    return [[view(tie) for tie in ties] for ties in knockout.bracket(field)]


def _line(tournament: Tournament, row: records.AnyRow) -> EntrantLine:
    entrant = records.entrant_in(row)
    scored = zip(entrant.marks, scoring.points_of(tournament, entrant.marks), strict=True)
    forfeited_round = entrant.forfeited_round if tournament.eliminates else None
    return EntrantLine(
        rank=row.rank,
        player=name_in(row),
        seed=row.seed,
        status=row.status,
        score=row.score,
        wins=row.wins,
        games=row.games,
        best_ms=row.best_ms,
        out_round=forfeited_round or row.out_round,
        on_streak=tournament.format == "arena" and scoring.is_on_streak(entrant.marks),
        room=row.room,
        trophy=row.trophy,
        sheet=[
            GameMark(mark.game, mark.round, mark.outcome, mark.place, points)
            for mark, points in list(scored)[-SHEET_LENGTH:]
        ],
    )
