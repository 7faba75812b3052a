"""Making, joining and changing clubs, and telling those who follow them."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

import msgspec
from sqlalchemy import insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.common.errors import RefusalError
from minearena.common.identifiers import is_id, new_id
from minearena.common.rates import RateLimit
from minearena.common.text import gettext
from minearena.engine.protocol.outgoing import PlayerName
from minearena.features.clubs import invites, leavers
from minearena.features.clubs.access import require_role, require_visible
from minearena.features.clubs.membership import (
    TOPIC_PREFIX,
    Club,
    Role,
    club_topic,
    clubs_of,
    hold_club,
)
from minearena.features.clubs.roster import ClubRoster
from minearena.features.clubs.tables import club_members, club_removals, clubs
from minearena.features.clubs.zones import read_zone
from minearena.names import clean_name
from minearena.node.feature import Hooks, Node, Service, export_of
from minearena.store.paging import pages_of
from minearena.store.players import hold_player, lock_players
from minearena.store.sanctions import refuse_if_muted
from minearena.store.tables import players


class Clubs(Service):
    def __init__(self, node: Node) -> None:
        super().__init__(node)
        self._new_clubs = RateLimit(gettext("new clubs for a player"), per_minute=2, burst=30)
        self._changes = RateLimit(gettext("changes to clubs by a player"), per_minute=60, burst=120)
        self.hooks = Hooks(
            on_delete=[partial(leavers.forget_player, node.hooks)],
            on_guest_merge=[partial(leavers.move_guest, node.hooks)],
            table_topics=[_topics_of],
            topic_guards=[self._guard_topic],
            exports={"clubs": _export, "club_removals": export_of(club_removals)},
        )

    async def create(
        self, owner: PlayerName, name: str, zone: str, *, public: bool
    ) -> tuple[Club, invites.ClubLink]:
        if owner.guest:
            message = gettext("Making a club takes an account. Anyone can join one as a guest.")
            raise RefusalError("forbidden", message)
        club = Club(new_id(), clean_name(name), read_zone(zone), public)
        now_ms = self._node.clock.now()
        self._new_clubs.spend(owner.id, now_ms)
        async with self._node.database.write() as connection:
            await hold_player(connection, owner.id)
            await refuse_if_muted(connection, owner.id, now_ms)
            row = msgspec.structs.asdict(club) | {"created_ms": now_ms}
            await connection.execute(insert(clubs), row)
            await ClubRoster(connection, club.id, self._node.hooks).admit(owner.id, now_ms, "owner")
            return club, await invites.new_link(connection, club.id, now_ms)

    async def join(self, player_id: str, pasted: str) -> Club:
        """For a member it changes nothing, even if the link no longer lets others in."""
        now_ms = self._node.clock.now()
        self._changes.spend(player_id, now_ms)
        async with self._node.database.write() as connection:
            await hold_player(connection, player_id)
            invite = await invites.require_invite(connection, pasted)
            club = await hold_club(connection, invite.club.id)
            roster = ClubRoster(connection, club.id, self._node.hooks)
            if await roster.role_of(player_id):
                return club
            # Read again, since it may have been replaced while this waited for the club.
            if refusal := (await invites.require_invite(connection, pasted)).refusal(now_ms):
                raise refusal
            await roster.admit(player_id, now_ms)
        self._node.topics.announce(club_topic(club.id))
        return club

    async def edit(
        self, club_id: str, admin_id: str, name: str | None, zone: str | None, public: bool | None
    ) -> Club:
        """What is None stays as it is."""
        async with self.changing(club_id, admin_id, "admin") as roster:
            before = await hold_club(roster.connection, club_id)
            club = Club(
                club_id,
                before.name if name is None else clean_name(name),
                before.zone if zone is None else read_zone(zone),
                before.public if public is None else public,
            )
            if club.name != before.name:
                await refuse_if_muted(roster.connection, admin_id, self._node.clock.now())
            change = update(clubs).filter_by(id=club_id)
            await roster.connection.execute(
                change.values(name=club.name, zone=club.zone, public=club.public)
            )
            if before.public and not club.public:
                roster.rights_lost.add(club_id)
            if club != before:
                for hook in self._node.hooks.on_club_change:
                    await hook(roster.connection, club_id)
        return club

    @asynccontextmanager
    async def changing(
        self, club_id: str, player_id: str, least: Role, other_id: str = ""
    ) -> AsyncIterator[ClubRoster]:
        """For a player with at least that role. `other_id` is a member whom the change affects."""
        self._changes.spend(player_id, self._node.clock.now())
        async with self._node.database.write() as connection:
            affected = [player_id, other_id] if is_id(other_id) else [player_id]
            await lock_players(connection, players.c.id.in_(affected))
            await hold_club(connection, club_id)
            await require_role(connection, club_id, player_id, least)
            roster = ClubRoster(connection, club_id, self._node.hooks)
            yield roster
        for changed_id in roster.rights_lost:
            self._node.topics.check_again(changed_id)
        self._node.topics.announce(club_topic(club_id))

    async def _guard_topic(self, topic: str, player_id: str) -> str | None:
        if not topic.startswith(TOPIC_PREFIX):
            return None
        club_id = topic.removeprefix(TOPIC_PREFIX)
        async with self._node.database.read() as connection:
            return (await require_visible(connection, club_id, player_id)).id


async def _topics_of(connection: AsyncConnection, player_id: str) -> list[str]:
    return [club_topic(club_id) for club_id in await connection.scalars(clubs_of(player_id))]


async def _export(node: Node, player_id: str) -> AsyncIterator[bytes]:
    member = club_members.c
    query = select(member.club_id, clubs.c.name, member.role, member.joined_ms).join(clubs)
    query = query.where(member.player_id == player_id)
    async for page in pages_of(node.database, query, [member.club_id]):
        yield msgspec.json.encode(page)
