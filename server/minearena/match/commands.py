"""Everything that can change a match. A game is stored as the list of these that it accepted.

`at_ms` counts from the game's start, outages included. Tags and field order are a stored format.
"""

import zlib

import msgspec

from minearena.game.play import Action


class _Command(msgspec.Struct, array_like=True, gc=False):
    at_ms: int


class Move(_Command, tag=0):
    seat: int
    action: Action
    x: int
    y: int


class Resign(_Command, tag=1):
    seat: int


class Timeout(_Command, tag=2):
    """The grace time or the game's limit ran out."""


class Outage(_Command, tag=3):
    """The server was down for the `lasted_ms` before this."""

    lasted_ms: int


class Void(_Command, tag=4):
    """The game ends with no winner, because of a fault of ours."""


Command = Move | Resign | Timeout | Outage | Void

pack_command = msgspec.msgpack.Encoder().encode
_decode_command = msgspec.msgpack.Decoder(Command).decode
_decode_log = msgspec.msgpack.Decoder(list[Command]).decode


def unpack_command(packed: bytes) -> Command:
    command: Command = _decode_command(packed)
    return command


def pack_log(commands: list[Command]) -> bytes:
    return zlib.compress(pack_command(commands), 1)


def unpack_log(packed: bytes) -> list[Command]:
    return _decode_log(zlib.decompress(packed))
