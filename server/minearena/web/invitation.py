"""The address to put into an invitation, so that it works on the friend's device too."""

import ipaddress
from collections.abc import Iterable
from typing import Literal, NamedTuple

import ifaddr

from minearena.node.config import Config

# The longest name that DNS allows, and a port.
MAX_HOST_LENGTH = 260

# Bridges of containers and virtual machines, which nothing outside this computer reaches.
_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "vethernet", "bridge")


Reach = Literal["public", "network", "loopback"]


class Invitation(NamedTuple):
    base: str
    reach: Reach


def invitation_for(
    config: Config,
    scheme: str = "http",
    host: str | None = None,
    adapters: Iterable[ifaddr.Adapter] | None = None,
) -> Invitation:
    """`scheme` and `host` are those by which the inviting player reached us."""
    if config.public_url is not None:
        return Invitation(config.public_url, "public")
    if host and not _is_this_computer(_without_port(host)):
        return Invitation(f"{scheme}://{host}", "network")
    if config.proxied:
        address = None
    elif _is_every_address(config.host):
        address = _network_address(adapters or ifaddr.get_adapters())
    else:
        address = config.host
    if address is not None and not _is_this_computer(address):
        return Invitation(http_url(address, config.port), "network")
    return Invitation(f"{scheme}://{host}" if host else own_url(config), "loopback")


def own_url(config: Config) -> str:
    """Where a browser on this computer finds the server."""
    return http_url("127.0.0.1" if _is_every_address(config.host) else config.host, config.port)


def http_url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _network_address(adapters: Iterable[ifaddr.Adapter]) -> str | None:
    """This computer's IPv4 address on its network; a home router's range is the best guess."""
    addresses = [
        ipaddress.IPv4Address(address.ip)
        for adapter in adapters
        if not adapter.nice_name.lower().startswith(_VIRTUAL_ADAPTERS)
        for address in adapter.ips
        if address.is_IPv4
    ]
    usable = [address for address in addresses if not address.is_loopback]
    usable.sort(key=lambda ip: (ip.is_link_local, ip.packed[0] != 192, not ip.is_private))
    return str(usable[0]) if usable else None


def _without_port(host: str) -> str:
    return host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]


def _is_every_address(host: str) -> bool:
    return host in ("0.0.0.0", "::")


def _is_this_computer(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback or _is_every_address(host)
    except ValueError:
        return f".{host.lower()}".endswith(".localhost")
