"""How a feature with a package of its own plugs into a node."""

from collections.abc import Awaitable, Callable, Coroutine, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.clock import Clock
from minearena.rooms.directory import Directory
from minearena.rooms.session import Handler
from minearena.rooms.topics import Topics
from minearena.store.database import Database
from minearena.store.results import Recorder
from minearena.workers import Workers

# Adds to a transaction that changes a player, whose row is already updated.
Forgetter = Callable[[AsyncConnection, str], Awaitable[None]]


@dataclass(frozen=True)
class Node:
    """What a feature is built from."""

    clock: Clock
    workers: Workers
    database: Database
    directory: Directory
    topics: Topics


@dataclass(frozen=True)
class Hooks:
    """What a feature adds."""

    handlers: Mapping[type, Handler] = field(default_factory=dict)
    recorders: Sequence[Recorder] = ()
    # When a player is deleted, and when a guest registers.
    forgetters: Sequence[Forgetter] = ()
    registrars: Sequence[Forgetter] = ()
    # Run in the background for as long as the node does.
    duties: Sequence[Callable[[], Coroutine[Any, Any, None]]] = ()
