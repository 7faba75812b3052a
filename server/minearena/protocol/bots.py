"""The messages of the built-in opponents."""

from minearena.protocol import incoming

REQUESTS: tuple[type[incoming.Message], ...] = ()
