import pytest

from tests.fuzz.inputs import undisturbed_game
from tests.support.servers import LoopServer


@pytest.fixture
async def target(stack, workers, no_tracebacks):
    """A server on each stack, with a game under way in another room."""
    database_url, redis_url = stack
    server = LoopServer(database_url, workers, redis_url=redis_url, address_limits=False)
    async with server, undisturbed_game(server):
        yield server
