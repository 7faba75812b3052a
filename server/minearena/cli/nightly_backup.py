"""One night's backup: write it, prove that it restores, and only then let the oldest go."""

import os
import shutil
from contextlib import suppress
from datetime import date
from functools import partial
from pathlib import Path

from sqlalchemy import URL

from minearena.cli.database_job import run_on
from minearena.common.errors import RefusalError
from minearena.common.text import verbatim
from minearena.store.backup import back_up
from minearena.store.backup_file import BackupReader, check_whole
from minearena.store.restore import restore

_PATTERN = "nightly-[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9].backup"
_SCRATCH = ".nightly-unfinished"
# The backup, the trial restore and that one's write-ahead log, with room left for the games.
_ROOM_IN_DATABASES = 4


def file_for(folder: Path, night: date) -> Path:
    return folder / f"nightly-{night}.backup"


def make_backup(url: URL, file: Path, keep: int) -> list[Path]:
    """Gives the earlier backups that were found damaged, which do not count towards `keep`."""
    scratch = file.with_name(_SCRATCH)
    try:
        file.parent.mkdir(0o700, parents=True, exist_ok=True)
        # What a run that was killed has left.
        shutil.rmtree(scratch, ignore_errors=True)
        _require_room(file.parent, Path(str(url.database)))
        scratch.mkdir(0o700)
        unproved = scratch / file.name
        unproved.touch(0o600)
        with unproved.open("r+b") as content:
            run_on(url, partial(back_up, file=content))
            os.fsync(content)
            content.seek(0)
            trial = url.set(database=str(scratch / "trial.sqlite3"))
            run_on(trial, partial(restore, backup=BackupReader(content)))
        unproved.replace(file)
        return _thin_out(file, keep)
    except OSError as error:
        message = f"Cannot write to {file.parent}: {error.strerror}."
        raise RefusalError("unavailable", verbatim(message)) from None
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def _require_room(folder: Path, database: Path) -> None:
    """A backup that filled the disk would stop the games that it is there to protect."""
    needed = _ROOM_IN_DATABASES * database.stat().st_size
    if shutil.disk_usage(folder).free < needed:
        message = f"{folder} needs {needed / 2**20:,.0f} MiB free, to make a backup and try it."
        raise RefusalError("unavailable", verbatim(message))


def _thin_out(newest: Path, keep: int) -> list[Path]:
    # Files from the future were made under a wrong clock, and must not push out the real ones.
    earlier = [file for file in newest.parent.glob(_PATTERN) if file.name < newest.name]
    whole, damaged = 1, []
    for file in sorted(earlier, reverse=True):
        if whole >= keep:
            file.unlink()
        elif _is_whole(file):
            whole += 1
        else:
            damaged.append(file)
    return damaged


def _is_whole(file: Path) -> bool:
    with suppress(RefusalError, OSError), file.open("rb") as content:
        check_whole(content)
        return True
    return False
