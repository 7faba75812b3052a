"""A stored race, and who may know of it. Only `board_of` reads its seed or its layout."""

import re

import msgspec
from sqlalchemy import Select, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.common.errors import RefusalError
from minearena.common.identifiers import is_id
from minearena.common.text import gettext
from minearena.engine.game.board import Board
from minearena.engine.match.boards import unpack_board
from minearena.engine.match.settings import Settings
from minearena.features.clubs.membership import club_topic, find_club, role_in
from minearena.features.sealed.tables import sealed_races

RACES = select(*sealed_races.c["id", "host_id", "club_id", "settings", "closes_ms"])

_PASTED_LINK = re.compile(r"/s/([A-Za-z0-9]+)")


class SealedRace(msgspec.Struct, frozen=True):
    id: str
    host_id: str | None
    club_id: str | None
    # Of each attempt's game.
    settings: Settings
    closes_ms: int

    @property
    def fixture(self) -> str:
        return str(self.settings.fixture)

    @property
    def topic(self) -> str:
        """A club's race has the club's topic, which outsiders cannot follow."""
        return club_topic(self.club_id) if self.club_id else f"sealed/{self.id}"

    def is_open(self, now_ms: int) -> bool:
        return now_ms < self.closes_ms


def no_such_race() -> RefusalError:
    message = gettext("There is no such sealed race, or it is a private club's.")
    return RefusalError("no_such_race", message)


async def races_in(
    connection: AsyncConnection, query: Select[*tuple[object, ...]]
) -> list[SealedRace]:
    """`query` narrows `RACES`."""
    return [
        SealedRace(
            row.id,
            row.host_id,
            row.club_id,
            msgspec.json.decode(row.settings, type=Settings),
            row.closes_ms,
        )
        for row in await connection.execute(query)
    ]


async def find_race(
    connection: AsyncConnection, typed: str, viewer_id: str | None
) -> SealedRace | None:
    """By its id or its link. To an outsider, a private club's race is one that does not exist."""
    pasted = _PASTED_LINK.search(typed)
    race_id = pasted[1] if pasted else typed.strip(" \t\n.,;:!?()<>\"'")
    if not is_id(race_id):
        return None
    race = next(iter(await races_in(connection, RACES.where(sealed_races.c.id == race_id))), None)
    if race is None or race.club_id is None or await role_in(connection, race.club_id, viewer_id):
        return race
    club = await find_club(connection, race.club_id)
    return race if club and club.public else None


async def require_race(
    connection: AsyncConnection, typed: str, viewer_id: str | None
) -> SealedRace:
    race = await find_race(connection, typed, viewer_id)
    if race is None:
        raise no_such_race()
    return race


async def hold_race(connection: AsyncConnection, race: SealedRace) -> None:
    """Until the commit nobody else enters it or calls it off. Lock any players first."""
    held = select(sealed_races.c.id).filter_by(id=race.id).with_for_update(key_share=True)
    if await connection.scalar(held) is None:
        raise no_such_race()


async def insert_race(
    connection: AsyncConnection, race: SealedRace, seed: str, board: Board
) -> None:
    settings = msgspec.json.encode(race.settings).decode()
    secrets = {"fixture": race.fixture, "seed": seed, "layout": board.pack()}
    row = msgspec.structs.asdict(race) | {"settings": settings} | secrets
    await connection.execute(insert(sealed_races), row)


async def board_of(connection: AsyncConnection, race: SealedRace) -> tuple[str, Board]:
    """With its seed."""
    query = select(sealed_races.c.seed, sealed_races.c.layout).filter_by(id=race.id)
    seed, layout = (await connection.execute(query)).one()
    return seed, unpack_board(layout)
