"""Arenas, knockouts and rounds."""

from typing import Annotated

from msgspec import Meta, Struct
from starlette.requests import Request
from starlette.responses import Response

from minearena.common.clock import Clock
from minearena.features.accounts.identity import Player, ViewerId
from minearena.features.clubs.access import AdminsClub, VisibleClub
from minearena.features.rooms.routes import qr_code_of
from minearena.features.tournaments import casting, catalogue, club_page, entries, spreadsheet
from minearena.features.tournaments.access import require_visible_tournament
from minearena.features.tournaments.odds import LiveOdds
from minearena.features.tournaments.proposal import Proposal, ScheduleProposal
from minearena.features.tournaments.service import Tournaments
from minearena.features.tournaments.views import (
    Cabinet,
    ClubEventsPage,
    HeatView,
    TournamentList,
    TournamentPage,
)
from minearena.node.config import Config
from minearena.store.database import Database
from minearena.web.downloads import attachment
from minearena.web.json_api import Json
from minearena.web.query import PageQuery
from minearena.web.routing import Routes


class Appointment(Struct):
    player: Annotated[str, Meta(max_length=500)]


class JoinQuery(Struct):
    casters: str = ""


class RacersQuery(Struct):
    players: str = ""


routes = Routes()


@routes.add("GET /api/v1/tournaments", "Running, upcoming and past tournaments")
async def list_tournaments(viewer: ViewerId, database: Database, clock: Clock) -> TournamentList:
    """It lists the public ones, your own and your clubs'. `called_off` has only your own."""
    async with database.snapshot() as connection:
        return await catalogue.listing(connection, viewer, clock.now())


@routes.add("POST /api/v1/tournaments", "Create a tournament")
async def create_tournament(
    organiser: Player, body: Proposal, tournaments: Tournaments, database: Database, clock: Clock
) -> TournamentPage:
    """This needs an account. `format` is `arena`, `knockout` or `rounds`, and its length is
    `minutes` (30 by default), `best_of` (1) or `rounds` (5). `elimination` is for rounds.
    `max_players` lowers the format's own limit.

    `starts_at` is an ISO 8601 time with a zone. Without it, the start is in 5 minutes.

    `club` is the id of one of your clubs. Only its members can then enter, its owner and admins can
    do what the organiser can, and `public` counts as false. If the club is private, others get the
    same answers as for a tournament that does not exist.
    """
    tournament = await tournaments.create(organiser, body)
    return await show_tournament(tournament.id, PageQuery(), organiser.id, database, clock)


@routes.add("GET /api/v1/tournaments/{id}", "A tournament, with its standings")
async def show_tournament(
    id: str, query: PageQuery, viewer: ViewerId, database: Database, clock: Clock
) -> TournamentPage:
    """`page` is for the standings, and `you` is your own line. `resume_by` is set while rounds wait
    for a paused player. To be given games, join and then send `attend` on the socket.
    """
    async with database.snapshot() as connection:
        return await catalogue.page(connection, id, query.paging, viewer, clock.now())


@routes.add("GET /api/v1/tournaments/{id}/results.csv", "The standings", gives=["text/csv"])
async def download_results(id: str, viewer: ViewerId, database: Database) -> Response:
    """A name that a spreadsheet could run as a formula gets an apostrophe in front."""
    async with database.snapshot() as connection:
        tournament = await require_visible_tournament(connection, id, viewer)
        table = await spreadsheet.results_of(connection, tournament)
    return Response(table, 200, attachment(f"tournament-{tournament.id}.csv"), "text/csv")


@routes.add("GET /api/v1/tournaments/{id}/qr", "Its link as a QR code", gives=["image/svg+xml"])
async def show_qr_code(
    request: Request, id: str, viewer: ViewerId, database: Database, config: Config
) -> Response:
    async with database.read() as connection:
        tournament = await require_visible_tournament(connection, id, viewer)
    return qr_code_of(request, config, f"/t/{tournament.id}")


@routes.add("POST /api/v1/tournaments/{id}/join", "Enter, or end a pause")
async def join(
    player: Player, id: str, query: JoinQuery, tournaments: Tournaments, clock: Clock
) -> None:
    """By this you agree that the tournament's `casters` see your board live. If one is appointed
    later, its page has `asked_to_agree`, and no caster sees your games until you join again.

    `casters` may give the ids that you showed your user, with commas between, or `none`. If there
    is another by now, you are refused with `casters_changed`.
    """
    shown = _ids_in(query.casters) if query.casters else None
    async with tournaments.changing(id, player) as held:
        await entries.join(*held, player, clock.now(), shown)


@routes.add("POST /api/v1/tournaments/{id}/leave", "Pause, or withdraw")
async def leave(player: Player, id: str, tournaments: Tournaments) -> None:
    """In a format where players drop out, this withdraws you. In the others it pauses you."""
    async with tournaments.changing(id, player) as held:
        await entries.leave(*held, player.id)


@routes.add("POST /api/v1/tournaments/{id}/start", "As the organiser, start early")
async def start_now(organiser: Player, id: str, tournaments: Tournaments, clock: Clock) -> None:
    async with tournaments.changing(id, organiser, as_organiser=True) as held:
        await entries.start_now(*held, clock.now())


@routes.add("POST /api/v1/tournaments/{id}/cancel", "As the organiser, cancel")
async def cancel(organiser: Player, id: str, tournaments: Tournaments) -> None:
    async with tournaments.changing(id, organiser, as_organiser=True) as held:
        await entries.cancel(*held)


@routes.add("DELETE /api/v1/tournaments/{id}/players/{player}", "As the organiser, remove a player")
async def remove_player(organiser: Player, id: str, player: str, tournaments: Tournaments) -> None:
    """The player cannot enter again, and their opponents keep their points."""
    async with tournaments.changing(id, organiser, as_organiser=True) as held:
        await entries.remove(*held, player)


@routes.add("POST /api/v1/tournaments/{id}/casters", "As the organiser, appoint a caster")
async def appoint_caster(
    organiser: Player, id: str, body: Appointment, tournaments: Tournaments
) -> None:
    """`player` is an account's name, its id, or a link to its profile. A caster sees every board
    live and cannot play. This works only before the start, and only for that one tournament.
    """
    await tournaments.appoint_caster(id, organiser, body.player)


@routes.add("DELETE /api/v1/tournaments/{id}/casters/{player}", "Dismiss a caster, or step down")
async def dismiss_caster(caller: Player, id: str, player: str, tournaments: Tournaments) -> None:
    """The organiser can, and so can the caster. After the start, they still cannot play."""
    async with tournaments.changing(id, caller, as_organiser=player != caller.id) as held:
        await casting.dismiss(*held, player)


@routes.add("GET /api/v1/heats/{id}/odds", "As a caster, the odds in a game under way")
async def show_live_odds(
    caster: Player, id: str, query: RacersQuery, tournaments: Tournaments
) -> Json[LiveOdds]:
    """`id` is the game's `fixture`. `players` is up to six ids with commas between, and is the
    first six seats by default. `chances` is as for a finished game's odds. The `kind` of
    `last_click` is as in a review, and `safety` is the chance that the click was safe.
    """
    return Json(await tournaments.live_odds(id, caster, _ids_in(query.players)))


@routes.add("GET /api/v1/heats/{id}", "The tournament that a game's fixture is part of")
async def show_heat(id: str, viewer: ViewerId, database: Database, clock: Clock) -> HeatView:
    """`id` is the `fixture` in the settings of a tournament's game. If the tournament is private,
    only its players get an answer. If it is a club's, only those who may see the club do.
    """
    async with database.read() as connection:
        return await catalogue.heat(connection, id, viewer, clock.now())


@routes.add("GET /api/v1/players/{id}/trophies", "A player's trophies")
async def show_trophies(id: str, viewer: ViewerId, database: Database) -> Cabinet:
    """It gives the latest 50. Everyone sees the title of a private tournament, but only the
    trophy's holder gets its id. A private club's trophies are shown only to its members.
    """
    async with database.read() as connection:
        return await catalogue.trophies_of(connection, id, viewer)


@routes.add("GET /api/v1/clubs/{id}/events", "A club's coming, recurring and past tournaments")
async def show_club_events(
    club: VisibleClub, query: PageQuery, viewer: ViewerId, database: Database, clock: Clock
) -> ClubEventsPage:
    """`page` is for `past`. `coming` has those under way, and the next of each schedule."""
    async with database.snapshot() as connection:
        return await club_page.events_of(connection, club, query.paging, viewer, clock.now())


@routes.add("POST /api/v1/clubs/{id}/schedules", "As an admin, make a recurring tournament")
async def create_schedule(
    club: AdminsClub,
    admin: Player,
    body: ScheduleProposal,
    tournaments: Tournaments,
    database: Database,
    clock: Clock,
) -> TournamentPage:
    """`weekdays` are names such as `friday`, and `time` is as in `17:00`, in the club's time zone.
    If you give a `zone`, it must be that one. The rest is as for a single tournament.

    It gives the first tournament, whose `schedule` is the new id. The next is made when that one
    starts or is cancelled.
    """
    first = await tournaments.set_schedule(admin, club, body, None)
    return await show_tournament(first.id, PageQuery(), admin.id, database, clock)


@routes.add("PUT /api/v1/clubs/{id}/schedules/{schedule}", "As an admin, change a schedule")
async def change_schedule(
    club: AdminsClub,
    admin: Player,
    schedule: str,
    body: ScheduleProposal,
    tournaments: Tournaments,
    database: Database,
    clock: Clock,
) -> TournamentPage:
    """It gives the coming tournament, which changes too, and keeps its id and its players."""
    coming = await tournaments.set_schedule(admin, club, body, schedule)
    return await show_tournament(coming.id, PageQuery(), admin.id, database, clock)


@routes.add("DELETE /api/v1/clubs/{id}/schedules/{schedule}", "As an admin, stop a schedule")
async def stop_schedule(
    club: AdminsClub, admin: Player, schedule: str, tournaments: Tournaments
) -> None:
    """Its coming tournament is cancelled. One that is under way goes on, and past ones stay."""
    await tournaments.stop_schedule(admin, club.id, schedule)


def _ids_in(text: str) -> list[str]:
    return text.replace(",", " ").split()
