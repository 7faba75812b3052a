"""Writes frames as a GIF, one at a time. Pillow's own `save` would hold them all in memory."""

from PIL import GifImagePlugin, Image, ImageChops

from minearena.features.clips.colours import UNCHANGED, palette

_TRAILER = b";"
_LEAVE_IN_PLACE = 1
_WHERE_ZERO = [255] + [0] * 255


class Gif:
    def __init__(self) -> None:
        self._written = bytearray()
        self._shown: Image.Image | None = None

    def __len__(self) -> int:
        return len(self._written)

    def add(self, picture: Image.Image, duration_ms: int) -> None:
        """Only the pixels that differ from the frame before are stored."""
        indexed = picture.quantize(palette=palette(), dither=Image.Dither.NONE)
        frame = Image.frombytes("L", picture.size, indexed.tobytes())
        box, patch = (0, 0, *frame.size), frame
        if self._shown is None:
            indexed.putpalette(bytes(indexed.getpalette() or ()).ljust(3 * 256, b"\0"))
            header, _ = GifImagePlugin.getheader(indexed, info={"loop": 0})
            self._written += b"".join(header)
        else:
            difference = ImageChops.difference(frame, self._shown)
            box = difference.getbbox() or (0, 0, 1, 1)
            patch = frame.crop(box)
            patch.paste(UNCHANGED, mask=difference.crop(box).point(_WHERE_ZERO))
        self._shown = frame
        self._written += b"".join(
            GifImagePlugin.getdata(
                patch,
                box[:2],
                duration=duration_ms,
                transparency=UNCHANGED,
                disposal=_LEAVE_IN_PLACE,
            )
        )

    def finished(self) -> bytes:
        return bytes(self._written) + _TRAILER
