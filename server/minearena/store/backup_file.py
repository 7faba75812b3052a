"""The format of a backup: gzipped JSON, one value a line, the same for both databases.

A header; for each table a heading and then its rows as arrays; and an end that counts the rows.
Bytes are Base64, and dates are ISO 8601.
"""

import gzip
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import IO, Any

import msgspec
from msgspec import Struct

from minearena.common.errors import RefusalError
from minearena.common.text import verbatim

FORMAT_VERSION = 1
# Several times the packed log of the longest game that a room allows.
MAX_LINE_BYTES = 256 * 1024 * 1024
_MAX_HEADER_BYTES = 1024


class Header(Struct, tag_field="is", tag="minearena-backup"):
    version: int
    revision: str


class Heading(Struct, tag_field="is", tag="table"):
    name: str
    columns: list[str]


class End(Struct, tag_field="is", tag="end"):
    rows: int


def damaged(cause: str) -> RefusalError:
    return RefusalError("bad_backup", verbatim(f"The backup is damaged: {cause[:200]}."))


class BackupWriter:
    def __init__(self, file: IO[bytes], revision: str) -> None:
        self.rows = 0
        self._file = file
        # With gzip's wrapping. A GzipFile would write its trailer after a failure too.
        self._compressor = zlib.compressobj(level=3, wbits=31)
        self._write([Header(FORMAT_VERSION, revision)])

    def begin_table(self, name: str, columns: list[str]) -> None:
        self._write([Heading(name, columns)])

    def add_rows(self, rows: Sequence[Iterable[Any]]) -> None:
        self._write([tuple(row) for row in rows])
        self.rows += len(rows)

    def finish(self) -> None:
        self._write([End(self.rows)], last=True)

    def _write(self, values: Sequence[object], *, last: bool = False) -> None:
        try:
            self._file.write(self._compressor.compress(msgspec.json.Encoder().encode_lines(values)))
            if last:
                self._file.write(self._compressor.flush())
                self._file.flush()
        except OSError as error:
            message = f"Cannot write the backup: {error.strerror}."
            raise RefusalError("unavailable", verbatim(message)) from None


class BackupReader:
    def __init__(self, file: IO[bytes]) -> None:
        self.rows = 0
        self._lines = gzip.GzipFile(fileobj=file, mode="rb")
        self.revision = self._read_header().revision

    def __iter__(self) -> Iterator[Heading | bytes]:
        """Headings, and rows as JSON. It ends without an error only if the file is whole."""
        while line := self._read_line(MAX_LINE_BYTES):
            if line.startswith(b"["):
                self.rows += 1
                yield line
                continue
            with decoding():
                mark = msgspec.json.decode(line, type=Heading | End)
            if isinstance(mark, Heading):
                yield mark
                continue
            # Reading on to the file's end makes gzip check its sum.
            if mark.rows != self.rows or self._read_line(1):
                raise damaged("rows are missing, or have been added")
            return
        raise damaged("it is cut short")

    def _read_header(self) -> Header:
        header = None
        with suppress(OSError, EOFError, zlib.error, ValueError, RecursionError):
            header = msgspec.json.decode(self._lines.readline(_MAX_HEADER_BYTES), type=Header)
        if header is None:
            message = "This is not a file that `minearena backup` wrote, or its start is damaged."
            raise RefusalError("bad_backup", verbatim(message))
        if header.version != FORMAT_VERSION:
            message = f"The backup is from a newer Minearena: its format is {header.version}."
            raise RefusalError("bad_backup", verbatim(message))
        return header

    def _read_line(self, most_bytes: int) -> bytes:
        try:
            line = self._lines.readline(most_bytes)
        except EOFError:
            raise damaged("it is cut short") from None
        except (OSError, zlib.error) as error:
            raise damaged(str(error)) from None
        if len(line) == MAX_LINE_BYTES:
            raise damaged(f"a line may hold at most {MAX_LINE_BYTES} bytes")
        return line


def check_whole(file: IO[bytes]) -> None:
    for _ in BackupReader(file):
        pass


@contextmanager
def decoding() -> Iterator[None]:
    try:
        yield
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise damaged(str(error)) from None
