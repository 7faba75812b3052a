"""A ticket that was stored before there could be several levels."""

from minearena.features.matchmaking import tickets
from minearena.features.matchmaking.pairing import Ticket
from minearena.store.database import Database, read_database_url
from minearena.store.migrate import migrate
from tests.support.old_schema import insert_row


async def test_a_stored_ticket_waits_on_at_its_level(database_url):
    database = Database(read_database_url(database_url))
    await migrate(database, "0029")
    stored = {"id": "ticket", "player_id": "waiter", "level": "expert", "since_ms": 5}
    stored |= {"rating": 1650.5, "deviation": 80.0}
    async with database.write() as connection:
        await insert_row(connection, "players", id="waiter", name="Waiter", created_ms=0)
        await insert_row(connection, "tickets", **stored, renewed_ms=0)
    await migrate(database)
    async with database.write() as connection:
        await tickets.renew(connection, ["ticket"])
        assert await tickets.open_to_choice(connection, 10) == [Ticket(**stored)]
    await database.close()
