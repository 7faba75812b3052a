"""One socket's stay in one room, as the room sees it."""

from abc import ABC, abstractmethod
from typing import Literal

from minearena.protocol.outgoing import PlayerName

# gone: left, was removed, or the room expired. room_lost: enter again, wherever it runs now.
Release = Literal["gone", "seat_taken", "room_lost"]


class Visitor(ABC):
    __slots__ = ("joined_ms", "player", "watching")

    def __init__(self, player: PlayerName, watching: bool, joined_ms: int) -> None:
        self.player = player
        self.watching = watching
        # Kept when the server itself re-enters a room, so that the newest tab still has the seat.
        self.joined_ms = joined_ms

    @abstractmethod
    def send(self, frames: bytes) -> None:
        """Never blocks, and never calls back into the room."""

    @abstractmethod
    def release(self, reason: Release) -> None:
        """The room is done with this visitor."""
