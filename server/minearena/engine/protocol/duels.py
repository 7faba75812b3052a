"""What the queue tells a socket that enters its duel by itself."""

from minearena.engine.protocol import outgoing


class Paired(outgoing.Message, tag="paired"):
    """You have a duel, and are out of the queue. It answers a `queue` with `join: false`.

    Join the `room` within 15 seconds, on any socket, or the duel is called off.
    """

    room: str
