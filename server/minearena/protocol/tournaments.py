"""The messages of tournaments."""

from minearena.protocol import incoming

REQUESTS: tuple[type[incoming.Message], ...] = ()
