"""Making clubs and joining them, as scripted players."""

from dataclasses import dataclass

from sqlalchemy import insert

from minearena.common.identifiers import new_id
from minearena.features.clubs.tables import club_members
from minearena.store.tables import players
from tests.support.accounts import register
from tests.support.people import step
from tests.support.player import Player


@dataclass
class MadeClub:
    id: str
    name: str
    invite: str
    owner: Player

    @property
    def path(self):
        """For `call` and `step`."""
        return f"clubs/{self.id}"


async def make_club(owner, *members, name="Sweepers", **choices):
    made = await step(owner, "POST", "clubs", name=name, **choices)
    club = MadeClub(made["club"]["id"], made["club"]["name"], made["invite"], owner)
    await join_club(club, *members)
    return club


async def new_club(server, *members, owner="Owner", **choices):
    """With a new account as its owner."""
    return await make_club(await register(server, owner), *members, **choices)


async def join_club(club, *players):
    for player in players:
        await step(player, "POST", "clubs/join", invite=club.invite)


async def fill_club(server, club, count):
    """Adds members behind the back of every hook, since a thousand joins would take too long."""
    ids = [new_id() for _ in range(count)]
    guests = [{"id": each, "name": f"Member {n}", "created_ms": 0} for n, each in enumerate(ids)]
    common = {"club_id": club.id, "role": "member", "joined_ms": server.clock.now()}
    async with server.database.write() as connection:
        await connection.execute(insert(players), guests)
        await connection.execute(insert(club_members), [{"player_id": i, **common} for i in ids])


async def leave_club(club, player):
    await step(player, "POST", f"{club.path}/leave")


async def remove_member(club, player):
    await step(club.owner, "DELETE", f"{club.path}/members/{player.id}")


async def give_role(club, player, role):
    await step(club.owner, "PUT", f"{club.path}/members/{player.id}", role=role)


async def roles_in(club, viewer=None):
    page = await step(viewer or club.owner, "GET", f"{club.path}/members")
    return {member["player"]["name"]: member["role"] for member in page["members"]}


async def take_part(server, player, rival):
    """Leaves a row in every table of clubs. The account `player` is removed from a second club."""
    await make_club(player, rival)
    other = await new_club(server, player, owner="Founder", name="Others")
    await remove_member(other, player)
