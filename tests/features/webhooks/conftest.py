import pytest

from minearena.features.leagues.months import month_after, month_at
from tests.support.chat_service import StandIn
from tests.support.clubs import make_club
from tests.support.dailies import go_to
from tests.support.servers import LoopServer
from tests.support.tournaments import account
from tests.support.webhooks import connect


@pytest.fixture
async def stand_in():
    async with StandIn() as started:
        yield started


@pytest.fixture
async def server(stack, port, workers, stand_in, no_tracebacks):
    """Its operator allows the stand-in. It is noon on the 10th of a month."""
    database_url, redis_url = stack
    options = {"redis_url": redis_url, "webhook_origins": (stand_in.origin,)}
    async with LoopServer(database_url, workers, port=port, **options) as started:
        next_month = month_after(month_at(started.clock.now()))
        go_to(started, next_month.replace(day=10), 12)
        yield started


@pytest.fixture
async def club(server, stand_in):
    """It posts to the stand-in, as to Discord."""
    made = await make_club(await account(server, "Owner"))
    await connect(made, stand_in)
    return made
