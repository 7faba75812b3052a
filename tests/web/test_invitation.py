import ifaddr
import pytest

from minearena.node.config import Config
from minearena.store.database import read_database_url
from minearena.web.invitation import invitation_for
from tests.support.servers import LoopServer


def adapter(name, address):
    return ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)])


HOME_COMPUTER = [
    adapter("lo", "127.0.0.1"),
    adapter("docker0", "172.17.0.1"),
    adapter("tun0", "10.8.0.2"),
    adapter("wlan0", "192.168.1.20"),
]


@pytest.mark.parametrize(
    ("listening", "reached_by", "expected"),
    [
        ("127.0.0.1", "127.0.0.1:8000", ("http://127.0.0.1:8000", "loopback")),
        ("127.0.0.1", "localhost:8000", ("http://localhost:8000", "loopback")),
        ("::1", "[::1]:8000", ("http://[::1]:8000", "loopback")),
        ("0.0.0.0", "localhost:8000", ("http://192.168.1.20:8000", "network")),
        ("0.0.0.0", "0.0.0.0:8000", ("http://192.168.1.20:8000", "network")),
        ("0.0.0.0", "attic.local:8000", ("http://attic.local:8000", "network")),
    ],
)
def test_the_link_carries_an_address_that_a_friend_reaches(listening, reached_by, expected):
    config = Config(read_database_url("sqlite:///unused"), host=listening)
    assert invitation_for(config, "http", reached_by, HOME_COMPUTER) == expected


def test_a_computer_on_no_network_says_so():
    config = Config(read_database_url("sqlite:///unused"), host="0.0.0.0")
    assert invitation_for(config, "http", "localhost:8000", HOME_COMPUTER[:2]).reach == "loopback"


async def test_the_public_url_is_the_link_and_an_accepted_origin(sqlite_url, workers):
    public_url = "https://mines.example.org"
    async with LoopServer(sqlite_url, workers, public_url=public_url) as server:
        about = await server.get("/api/v1/server")
        assert (about["invite_base"], about["reach"]) == (public_url, "public")
        response = await server.http.post("/api/v1/guests", headers={"Origin": public_url})
        assert "secure" in response.headers["set-cookie"].lower()


@pytest.mark.parametrize("how", [{"in_container": True}, {"trusted_proxies": ("172.28.83.10",)}])
def test_a_containers_own_address_is_in_no_link(how):
    config = Config(read_database_url("sqlite:///unused"), host="0.0.0.0", **how)
    inside = [adapter("eth0", "172.28.83.11")]
    assert invitation_for(config, "http", "localhost:9000", inside) == (
        "http://localhost:9000",
        "loopback",
    )
