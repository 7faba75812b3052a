"""Plugs tournaments into a node."""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from functools import partial

from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.common.errors import RefusalError
from minearena.common.rates import RateLimit
from minearena.common.text import counted, gettext
from minearena.engine.match.settings import Settings
from minearena.engine.protocol.outgoing import PlayerName
from minearena.engine.protocol.tournaments import Attend, Attending
from minearena.features.accounts.lookup import player_meant
from minearena.features.clubs.access import require_role
from minearena.features.clubs.membership import Club, Role, clubs_of, hold_club
from minearena.features.tournaments import (
    access,
    casting,
    catalogue,
    club_changes,
    corrections,
    delisting,
    entries,
    heats,
    odds,
    records,
    recurring,
    spectators,
)
from minearena.features.tournaments.attendance import Attendance
from minearena.features.tournaments.model import LIVE, TOPIC_PREFIX, Tournament
from minearena.features.tournaments.proposal import (
    Proposal,
    ScheduleProposal,
    pattern_from,
    tournament_from,
)
from minearena.features.tournaments.scheduler import Scheduler
from minearena.features.tournaments.tables import casters, entrants, tournaments
from minearena.features.tournaments.weekly import read_weekly
from minearena.node.feature import Hooks, Node, Service, export_of
from minearena.node.session import Session
from minearena.rooms.board_supply import draw_in_worker
from minearena.store.players import lock_players
from minearena.store.results import FinishedGame
from minearena.store.sanctions import refuse_if_muted
from minearena.store.tables import players

MAX_LIVE_PER_ORGANISER = 10
MAX_LIVE_PER_CLUB = 20


class Tournaments(Service):
    def __init__(self, node: Node) -> None:
        super().__init__(node)
        self._attendance = Attendance(node.bus)
        self._scheduler = Scheduler(node, self._attendance)
        self._creations = RateLimit(gettext("new tournaments for a player"), per_minute=2, burst=20)
        self._requests = RateLimit(
            gettext("tournament requests for a player"), per_minute=120, burst=60
        )
        self._odds = RateLimit(gettext("requests for odds for a caster"), per_minute=600, burst=60)
        self.hooks = Hooks(
            messages={Attend: self._attend},
            on_result=[self._record],
            on_void=[self._void],
            on_hold=[self._hold],
            on_listing=[delisting.set_listed],
            on_delete=[entries.forget],
            on_guest_merge=[self._merge_guest],
            on_membership=[self._follow_member],
            on_club_change=[self._follow_club],
            on_club_delete=[club_changes.forget_club],
            topic_guards=[self._guard_topic],
            room_guards=[access.require_visible_room],
            exports={
                "tournament_entries": export_of(entrants),
                "tournaments_cast": export_of(casters),
                "tournaments_organised": catalogue.export_organised,
            },
            background=[
                self._scheduler.run,
                self._attendance.run,
                partial(spectators.keep_checking, node),
                partial(spectators.keep_checking_casters, node),
            ],
        )

    async def create(self, organiser: PlayerName, proposal: Proposal) -> Tournament:
        now_ms = self._node.clock.now()
        _refuse_unfit(organiser)
        tournament = tournament_from(proposal, organiser.id, now_ms)
        async with self._creating(organiser, tournament) as connection:
            if tournament.club_id is not None:
                await _hold_club_as(connection, tournament.club_id, organiser, "member")
            await _check_room_for(connection, tournament)
            await records.add_tournament(connection, tournament)
        self._scheduler.announce(tournament)
        return tournament

    async def set_schedule(
        self, admin: PlayerName, club: Club, proposal: ScheduleProposal, schedule_id: str | None
    ) -> Tournament:
        """A new one, unless its id is given. Gives its coming tournament."""
        _refuse_unfit(admin)
        weekly = read_weekly(proposal.weekdays, proposal.time)
        pattern = pattern_from(proposal, club)
        async with self._creating(admin, pattern) as connection:
            club = await _hold_club_as(connection, club.id, admin, "admin")
            now_ms = self._node.clock.now()
            if schedule_id is None:
                coming = await recurring.create(connection, club, weekly, pattern, now_ms)
            else:
                schedule = recurring.Schedule(schedule_id, weekly)
                coming = await recurring.change(connection, club, schedule, pattern, now_ms)
        self._scheduler.announce(coming)
        return coming

    async def stop_schedule(self, admin: PlayerName, club_id: str, schedule_id: str) -> None:
        self._requests.spend(admin.id, self._node.clock.now())
        async with self._node.database.write() as connection:
            club = await _hold_club_as(connection, club_id, admin, "admin")
            cancelled = await recurring.stop(connection, club, schedule_id)
        self._scheduler.announce(cancelled)

    async def appoint_caster(self, tournament_id: str, organiser: PlayerName, typed: str) -> None:
        now_ms = self._node.clock.now()
        self._requests.spend(organiser.id, now_ms)
        async with self._node.database.write() as connection:
            if meant := await player_meant(connection, typed):
                # Before the tournament, as a ban or a deletion locks them. Neither can slip in now.
                await lock_players(connection, players.c.id == meant)
                meant = await player_meant(connection, meant)
            held = await access.hold_visible_tournament(connection, tournament_id, organiser.id)
            if not await access.may_manage(connection, held, organiser.id):
                raise _not_the_organiser(held)
            await casting.appoint(connection, held, meant, now_ms)
        self._scheduler.announce(held)

    async def live_odds(self, heat_id: str, caster: PlayerName, racers: Sequence[str]) -> bytes:
        self._odds.spend(caster.id, self._node.clock.now())
        return await odds.odds_for(self._node, heat_id, caster.id, racers)

    @asynccontextmanager
    async def changing(
        self, tournament_id: str, player: PlayerName, *, as_organiser: bool = False
    ) -> AsyncIterator[tuple[AsyncConnection, Tournament]]:
        """A transaction that holds the tournament and its club. Followers hear of the commit."""
        self._requests.spend(player.id, self._node.clock.now())
        async with self._node.database.write() as connection:
            tournament = await access.hold_visible_tournament(connection, tournament_id, player.id)
            if as_organiser and not await access.may_manage(connection, tournament, player.id):
                raise _not_the_organiser(tournament)
            was_coming = tournament.state == "scheduled"
            yield connection, tournament
            if was_coming and tournament.state == "cancelled" and tournament.schedule_id:
                await recurring.skip(connection, tournament, self._node.clock.now())
        self._scheduler.announce(tournament)

    @asynccontextmanager
    async def _creating(
        self, organiser: PlayerName, tournament: Tournament
    ) -> AsyncIterator[AsyncConnection]:
        """A transaction that holds the organiser."""
        now_ms = self._node.clock.now()
        self._creations.spend(organiser.id, now_ms)
        await self._try_board(tournament.settings)
        async with self._node.database.write() as connection:
            await lock_players(connection, players.c.id == organiser.id)
            if tournament.public or tournament.club_id is not None:
                await refuse_if_muted(connection, organiser.id, now_ms)
            yield connection

    async def _guard_topic(self, topic: str, player_id: str) -> str | None:
        if not topic.startswith(TOPIC_PREFIX):
            return None
        tournament_id = topic.removeprefix(TOPIC_PREFIX)
        async with self._node.database.read() as connection:
            followed = await access.require_visible_tournament(connection, tournament_id, player_id)
        return followed.club_id

    async def _follow_club(self, connection: AsyncConnection, club_id: str) -> None:
        await recurring.follow_zone(connection, club_id, self._node.clock.now())
        self._scheduler.wake()

    async def _follow_member(
        self, connection: AsyncConnection, club_id: str, player_id: str, is_member: bool
    ) -> None:
        if not is_member:
            await club_changes.withdraw(connection, club_id, player_id)
            self._scheduler.wake()

    async def _merge_guest(
        self, connection: AsyncConnection, guest_id: str, account_id: str
    ) -> bool:
        had_entry = await casting.remove_guest(connection, guest_id, account_id)
        if had_entry:
            self._scheduler.wake()
        return had_entry

    async def _try_board(self, settings: Settings) -> None:
        """The generator may give up on a dense board, and it is the organiser who should hear."""
        if settings.level is None and settings.variant is None:
            await draw_in_worker(self._node.workers, settings)

    async def _attend(self, session: Session, request: Attend) -> None:
        self._requests.spend(session.player.id, self._node.clock.now())
        async with self._node.database.read() as connection:
            await entries.require_entered(connection, request.tournament, session.player.id)
        self._attendance.add(request.tournament, session)
        session.send(Attending(request.tournament))
        self._scheduler.wake()

    async def _record(
        self, connection: AsyncConnection, finished: Sequence[FinishedGame]
    ) -> Callable[[], None] | None:
        is_ours = await heats.note_results(connection, finished, self._node.directory.rooms)
        return self._scheduler.wake if is_ours else None

    async def _void(self, connection: AsyncConnection, game_id: str) -> Callable[[], None] | None:
        return self._news_of(
            await corrections.after_void(connection, game_id, self._node.clock.now())
        )

    async def _hold(
        self, connection: AsyncConnection, game_id: str, player_id: str
    ) -> Callable[[], None] | None:
        now_ms = self._node.clock.now()
        return self._news_of(await corrections.after_hold(connection, game_id, player_id, now_ms))

    def _news_of(self, tournament: Tournament | None) -> Callable[[], None] | None:
        return partial(self._scheduler.announce, tournament) if tournament else None


def _refuse_unfit(organiser: PlayerName) -> None:
    if organiser.guest:
        raise RefusalError("forbidden", gettext("It takes an account to create a tournament."))
    entries.refuse_bot(organiser)


def _not_the_organiser(tournament: Tournament) -> RefusalError:
    if tournament.club_id is None:
        return RefusalError("forbidden", gettext("Only the organiser can do that."))
    message = gettext("Only the organiser, or the club's owner and admins, can do that.")
    return RefusalError("forbidden", message)


async def _hold_club_as(
    connection: AsyncConnection, club_id: str, player: PlayerName, least: Role
) -> Club:
    await hold_club(connection, club_id)
    return await require_role(connection, club_id, player.id, least)


async def _check_room_for(connection: AsyncConnection, new: Tournament) -> None:
    own = tournaments.c
    live = select(func.count()).select_from(tournaments).where(own.state.in_(LIVE))
    # Those in a club that the organiser has left are no longer theirs to cancel.
    still_theirs = own.club_id.is_(None) | own.club_id.in_(clubs_of(str(new.organiser_id)))
    organised = live.where(own.organiser_id == new.organiser_id, still_theirs)
    if (await connection.scalar(organised) or 0) >= MAX_LIVE_PER_ORGANISER:
        message = counted(
            "You may have {count} tournaments that are not over.", count=MAX_LIVE_PER_ORGANISER
        )
        raise RefusalError("too_many_tournaments", message)
    in_club = live.where(own.club_id == new.club_id, own.schedule_id.is_(None))
    if new.club_id is not None and (await connection.scalar(in_club) or 0) >= MAX_LIVE_PER_CLUB:
        message = counted(
            "A club may have {count} tournaments that are not over, besides those that recur.",
            count=MAX_LIVE_PER_CLUB,
        )
        raise RefusalError("too_many_tournaments", message)
