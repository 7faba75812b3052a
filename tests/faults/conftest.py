import pytest

from tests.faults.cluster import running_cluster
from tests.faults.crowd import gathered
from tests.faults.rules import broken_rules
from tests.support import services
from tests.support.fixtures import installed


@pytest.fixture(scope="module")
def own_services():
    """Never the shared ones, since faults stop and alter them."""
    with installed(services.Postgres) as postgres, installed(services.Redis) as redis:
        yield postgres, redis


@pytest.fixture(scope="module")
async def cluster(own_services):
    """Two nodes. Each fault mends what it broke, so a module's tests can share them."""
    async with running_cluster(*own_services, size=2) as started:
        yield started


@pytest.fixture
async def crowd(cluster):
    """Everyone is in mid-game. The first node runs the race and the daily; the second relays."""
    cluster.lies.clear()
    await cluster.expect_ready()
    async with gathered(cluster) as gathering:
        gathering.add_group(home=0, away=1)
        await gathering.all_playing()
        yield gathering


@pytest.fixture
def rules_hold(cluster, crowd):
    """Plays all games out, and holds them against the rules."""

    async def check():
        await cluster.expect_ready()
        await crowd.finish()
        assert await broken_rules(crowd) == []

    return check
