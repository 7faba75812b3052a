"""`migrate`, `backup` and `restore`, as an operator meets them."""

import os
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from minearena.cli.main import main
from tests.support.servers import environment_without_flags
from tests.support.services import free_port


@pytest.fixture
def minearena(capsys, tmp_path, monkeypatch):
    """Runs a command in an empty folder, and gives its one line."""
    monkeypatch.chdir(tmp_path)
    for name in os.environ.keys() - environment_without_flags().keys():
        monkeypatch.delenv(name)

    def run(*arguments, status=0):
        assert main(arguments) == status
        (line,) = "".join(capsys.readouterr()).splitlines()
        return line

    return run


@pytest.fixture
def with_a_player(minearena):
    minearena("migrate")
    with closing(sqlite3.connect("data/minearena.sqlite3")) as database, database:
        database.execute("INSERT INTO players (id, name, created_ms) VALUES ('A', 'Host', 0)")


def test_migrate_says_what_it_did(database_url, minearena):
    assert "Set up the database" in minearena("migrate", "--database-url", database_url)
    assert "up to date" in minearena("migrate", "--database-url", database_url)


def test_a_backup_and_the_database_made_from_it_are_private(minearena, with_a_player):
    assert "Rows backed up: 1." in minearena("backup", "arena.backup")
    assert "Rows restored: 1." in minearena("restore", "arena.backup", "--data-dir", "new")
    for file in ("arena.backup", "new/minearena.sqlite3"):
        assert stat.S_IMODE(Path(file).stat().st_mode) == 0o600


def test_a_typed_data_dir_is_not_passed_over_in_silence(minearena, monkeypatch, caplog):
    monkeypatch.setenv("MINEARENA_DATA_DIR", "data")
    monkeypatch.setenv("MINEARENA_DATABASE_URL", "sqlite:///elsewhere")
    minearena("migrate")
    assert "ignored" not in caplog.text
    assert main(["migrate", "--data-dir", "data"]) == 0
    assert "--data-dir is ignored" in caplog.text


def test_mistakes_are_one_line_and_leave_nothing_behind(minearena, with_a_player, tmp_path):
    minearena("backup", "whole")
    whole = Path("whole").read_bytes()
    Path("half").write_bytes(whole[:-20])
    before = set(tmp_path.rglob("*"))
    nowhere = f"postgresql://user:hunter2@127.0.0.1:{free_port()}/db"
    mistakes = [
        ("already exists", ["backup", "whole"]),
        ("Cannot write", ["backup", "missing/file"]),
        ("no Minearena database", ["backup", "file", "--data-dir", "~misspelt"]),
        ("Cannot use the database", ["backup", "file", "--database-url", nowhere]),
        ("Cannot use the database", ["restore", "whole", "--database-url", nowhere]),
        ("Cannot use the database", ["migrate", "--database-url", nowhere]),
        ("Cannot read", ["restore", "missing", "--data-dir", "new"]),
        ("cut short", ["restore", "half", "--data-dir", "new"]),
        ("not a file that", ["restore", "data/minearena.sqlite3", "--data-dir", "new"]),
        ("already holds data", ["restore", "whole"]),
    ]
    for cause, arguments in mistakes:
        line = minearena(*arguments, status=1)
        assert cause in line
        assert "hunter2" not in line
    assert set(tmp_path.rglob("*")) == before
    assert Path("whole").read_bytes() == whole


def test_a_pipe_moves_a_database(postgres_url, with_a_player):
    command = [sys.executable, "-m", "minearena"]
    with subprocess.Popen([*command, "backup", "-"], stdout=subprocess.PIPE) as backup:
        restore = [*command, "restore", "-", "--database-url", postgres_url]
        assert b"Rows restored: 1." in subprocess.check_output(restore, stdin=backup.stdout)
    assert backup.returncode == 0
