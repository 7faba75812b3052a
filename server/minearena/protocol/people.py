"""The messages of chat and friends."""

from minearena.protocol import incoming

REQUESTS: tuple[type[incoming.Message], ...] = ()
