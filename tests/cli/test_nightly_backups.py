"""A server on SQLite backs itself up, and lets no backup go before a newer one is proved."""

import asyncio
import shutil
import sqlite3
import stat
import time
from contextlib import closing
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

import pytest

from minearena.cli import nightly_schedule
from minearena.cli.main import main
from minearena.cli.nightly_backup import file_for, make_backup
from minearena.cli.nightly_schedule import LOOK_MS, RETRY_MS, NightlyBackups, last_night
from minearena.common.errors import RefusalError
from minearena.store.database import read_database_url
from tests.support.accounts import register, whoami
from tests.support.player import eventually
from tests.support.servers import LoopServer

TONIGHT = date(2031, 3, 20)


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "kept"


@pytest.fixture
def url(sqlite_url):
    assert main(["migrate", "--database-url", sqlite_url]) == 0
    return read_database_url(sqlite_url)


def earlier_backups(url, folder, count):
    """The newest first."""
    files = [file_for(folder, TONIGHT - timedelta(days)) for days in range(1, count + 1)]
    make_backup(url, files[0], keep=7)
    for file in files[1:]:
        shutil.copy(files[0], file)
    return files


def test_a_week_is_kept_and_no_other_file_is_touched(url, folder):
    earlier = earlier_backups(url, folder, 9)
    others = [folder / "before-upgrade.backup", file_for(folder, date(2099, 1, 1))]
    for file in others:
        file.write_text("the operator's own, and one from a wrong clock")
    tonight = file_for(folder, TONIGHT)
    assert make_backup(url, tonight, keep=7) == []
    assert set(folder.iterdir()) == {tonight, *earlier[:6], *others}
    assert stat.S_IMODE(tonight.stat().st_mode) == 0o600


def test_a_backup_that_has_rotted_does_not_count_towards_the_week(url, folder):
    earlier = earlier_backups(url, folder, 9)
    earlier[2].write_bytes(earlier[2].read_bytes()[:-9])
    tonight = file_for(folder, TONIGHT)
    assert make_backup(url, tonight, keep=7) == [earlier[2]]
    assert set(folder.iterdir()) == {tonight, *earlier[:7]}


def test_a_backup_that_would_not_restore_pushes_none_out(url, folder):
    earlier = earlier_backups(url, folder, 8)
    with closing(sqlite3.connect(url.database)) as database, database:
        database.execute("INSERT INTO tokens (hash, player_id, created_ms) VALUES (x'0a', 'no', 0)")
    with pytest.raises(RefusalError, match="FOREIGN KEY"):
        make_backup(url, file_for(folder, TONIGHT), keep=7)
    assert set(folder.iterdir()) == set(earlier)


def test_a_nearly_full_disk_is_left_to_the_games(url, folder, monkeypatch):
    earlier = earlier_backups(url, folder, 8)
    nearly_full = shutil.disk_usage(folder)._replace(free=Path(url.database).stat().st_size)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: nearly_full)
    with pytest.raises(RefusalError, match="MiB free"):
        make_backup(url, file_for(folder, TONIGHT), keep=7)
    assert set(folder.iterdir()) == set(earlier)


@pytest.fixture
def in_berlin(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "CET-1CEST,M3.5.0,M10.5.0/3")
        time.tzset()
        yield
    time.tzset()


@pytest.mark.parametrize(
    "four_o_clock", [datetime(2031, 3, 29, 3, tzinfo=UTC), datetime(2031, 3, 30, 2, tzinfo=UTC)]
)
def test_the_night_turns_at_four_on_the_computers_clock(in_berlin, four_o_clock):
    at_ms = int(four_o_clock.timestamp() * 1000)
    assert last_night(at_ms) == four_o_clock.date()
    assert last_night(at_ms - 1) == four_o_clock.date() - timedelta(1)


async def test_a_running_server_catches_up_after_a_failure_and_its_backup_restores(
    embedded, folder, tmp_path, workers, caplog
):
    account = await register(embedded)
    clock = embedded.clock

    async def logged(words):
        return words in caplog.text

    folder.write_text("in the way")
    running = asyncio.create_task(
        NightlyBackups(embedded.config.database_url, folder, 7).run(clock)
    )
    await asyncio.sleep(0)
    clock.advance(LOOK_MS)
    await eventually(lambda: logged(f"Cannot write to {folder}"))
    caplog.clear()
    folder.unlink()
    caplog.set_level("INFO", nightly_schedule.__name__)
    clock.advance(RETRY_MS)
    await asyncio.sleep(0.01)
    clock.advance(LOOK_MS)
    await eventually(lambda: logged("checked that it restores"))
    running.cancel()

    (file,) = folder.iterdir()
    copy = f"sqlite:///{tmp_path}/restored.sqlite3"
    assert await asyncio.to_thread(main, ["restore", str(file), "--database-url", copy]) == 0
    async with LoopServer(copy, workers) as restored:
        assert (await whoami(restored, account))["id"] == account.id
