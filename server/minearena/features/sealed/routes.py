"""Sealed races. Nothing here tells of a cell, before the deadline or after it."""

from msgspec.structs import asdict

from minearena.common.clock import Clock
from minearena.common.errors import RefusalError
from minearena.common.text import gettext
from minearena.features.accounts.identity import Player, Viewer
from minearena.features.clubs.access import require_visible
from minearena.features.sealed import permissions, standings
from minearena.features.sealed.proposal import SealedProposal
from minearena.features.sealed.races import SealedList, SealedSummary, races_of, summary_of
from minearena.features.sealed.records import require_race
from minearena.features.sealed.service import SealedRaces
from minearena.features.sealed.standings import SealedEntry, SealedGhosts, SomePlayers
from minearena.store.database import Database
from minearena.web.json_api import Problem
from minearena.web.query import PageQuery
from minearena.web.routing import Routes


class SealedPage(SealedSummary):
    barred: Problem | None
    may_call_off: bool
    may_make_another: bool
    entries: list[SealedEntry]
    you: SealedEntry | None
    total: int
    best_ms: int | None
    playing: SomePlayers
    yet_to_play: SomePlayers | None
    page: int
    page_size: int
    topic: str


class SealedQuery(PageQuery):
    club: str = ""


routes = Routes()


@routes.add("GET /api/v1/sealed", "Your sealed races")
async def list_sealed_races(
    player: Player, query: PageQuery, database: Database, clock: Clock
) -> SealedList:
    """It has those that you made or played, and those of your clubs. The open ones come first, by
    their deadline, and then the closed ones, from the latest.
    """
    async with database.snapshot() as connection:
        return await races_of(connection, player.id, query.paging, clock.now())


@routes.add("POST /api/v1/sealed", "Make a sealed race")
async def create_sealed_race(
    host: Player, body: SealedProposal, races: SealedRaces, database: Database, clock: Clock
) -> SealedSummary:
    """The server draws the board, and takes no seed. The race's link is `/s/` and its `id`.

    Give the deadline as `closes_at`, an ISO 8601 time with a zone, or as `minutes` from now.
    Without either, it is in 24 hours. With the id of one of your clubs as `club`, only that club's
    members can play.
    """
    race = await races.create(host, body)
    async with database.read() as connection:
        return await summary_of(connection, race, host.id, clock.now())


@routes.add("GET /api/v1/sealed/{id}", "A sealed race, with its table")
async def show_sealed_race(
    id: str, query: SealedQuery, viewer: Viewer, database: Database, clock: Clock
) -> SealedPage:
    """To play, send `sealed` on the socket. `barred` is the refusal that you would get for anything
    but having played, and `attempt` is null until you have begun.

    Those who cleared the board are ranked by time, and the rest after them by `percent`. Fewer
    mistakes break a tie. Held and void results are left out, and an entry's `game` is null until
    the deadline. `club` narrows the table to that club's members. `yet_to_play` is null unless
    there is a club, of the race or of the query.
    """
    viewer_id, now_ms, among = viewer.id if viewer else None, clock.now(), query.club or None
    async with database.snapshot() as connection:
        race = await require_race(connection, id, viewer_id)
        if among:
            await require_visible(connection, among, viewer_id)
        table, club_id = standings.ranked(race, now_ms, among), race.club_id or among
        entries, total = await standings.page_of(connection, table, query.paging)
        barred = await permissions.why_not_play(connection, race, viewer, now_ms)
        may_call_off = viewer_id is not None and not await permissions.why_not_call_off(
            connection, race, viewer_id
        )
        return SealedPage(
            **asdict(await summary_of(connection, race, viewer_id, now_ms)),
            barred=Problem(barred.code, barred.message) if barred else None,
            may_call_off=may_call_off,
            may_make_another=await permissions.is_invited(connection, race, viewer_id),
            entries=entries,
            you=await standings.entry_of(connection, table, viewer_id) if viewer_id else None,
            total=total,
            best_ms=await standings.best_time_ms(connection, table),
            playing=await standings.under_way(connection, race, among),
            yet_to_play=await standings.yet_to_play(connection, race, club_id) if club_id else None,
            page=query.page,
            page_size=query.page_size,
            topic=race.topic,
        )


@routes.add("GET /api/v1/sealed/{id}/ghosts", "The pace of the others in a sealed race")
async def show_sealed_ghosts(
    id: str, player: Player, database: Database, clock: Clock
) -> SealedGhosts:
    """This is only for a player who has begun their attempt. It gives at most seven ghosts, from
    the best to the last.

    The way from the `given` cells of the free opening to the last safe cell is cut into equal
    `legs`. A ghost's `splits_s` has the second at which it finished each, for as far as it got.
    """
    async with database.snapshot() as connection:
        race = await require_race(connection, id, player.id)
        if await standings.own_attempt(connection, race, player.id, clock.now()) is None:
            message = gettext("The others' pace is shown only once you have begun your attempt.")
            raise RefusalError("forbidden", message)
        return await standings.ghosts_for(connection, race, player.id, clock.now())


@routes.add("DELETE /api/v1/sealed/{id}", "Call off a sealed race that nobody else has played")
async def call_off_sealed_race(id: str, player: Player, races: SealedRaces) -> None:
    """Its host can do this, and so can an admin of its club."""
    await races.call_off(id, player.id)
