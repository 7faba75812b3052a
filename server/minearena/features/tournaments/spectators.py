"""Ends the view of whoever has lost the right to it: a club's former member, or a former caster."""

import asyncio
from contextlib import suppress

from minearena.features.clubs.membership import find_club, members_of
from minearena.features.tournaments import casting
from minearena.node.feature import Node
from minearena.rooms.view import RoomView
from minearena.store.database import DATABASE_ERRORS

CHECK_S = 2.0
# While a room on this node has casters.
CASTERS_CHECK_S = 0.2


async def keep_checking(node: Node) -> None:
    """By asking, so that it covers every cause on every node, and no lost message matters."""
    while True:
        await asyncio.sleep(CHECK_S)
        watched: dict[str, dict[str, set[str]]] = {}
        for code, room in node.directory.rooms.items():
            if room.roster.club is not None and (spectators := _spectators_of(room)):
                watched.setdefault(room.roster.club, {})[code] = spectators
        with suppress(*DATABASE_ERRORS):
            for club_id, rooms in watched.items():
                await _send_outsiders_away(node, club_id, rooms)


async def keep_checking_casters(node: Node) -> None:
    """By asking, too. With no casters here, it only looks for a room that has some."""
    while True:
        rooms = {
            str(room.roster.settings.fixture): room
            for room in node.directory.rooms.values()
            if room.roster.casters
        }
        if rooms:
            with suppress(*DATABASE_ERRORS):
                await _dismiss_former_casters(node, rooms)
        await asyncio.sleep(CASTERS_CHECK_S)


async def _dismiss_former_casters(node: Node, rooms: dict[str, RoomView]) -> None:
    async with node.database.read() as connection:
        casts = await casting.casting_in(connection, list(rooms))
    for heat_id, room in rooms.items():
        for caster in [each for each in room.roster.casters if (heat_id, each) not in casts]:
            if room.code in node.directory.rooms and not node.directory.stopping:
                node.directory.dismiss_caster(room.code, caster)


def _spectators_of(room: RoomView) -> set[str]:
    return {listener.player for listener in room.listeners()} - room.roster.seats.keys()


async def _send_outsiders_away(node: Node, club_id: str, rooms: dict[str, set[str]]) -> None:
    async with node.database.read() as connection:
        club = await find_club(connection, club_id)
        if club is not None and club.public:
            return
        members = set(await connection.scalars(members_of(club_id)))
    for code, spectators in rooms.items():
        for outsider in spectators - members:
            if code in node.directory.rooms and not node.directory.stopping:
                node.directory.remove_player(code, outsider)
