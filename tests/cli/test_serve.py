import json
import os
import socket

import pytest

from minearena.cli.main import main
from tests.support.servers import ServerProcess
from tests.support.services import free_port


@pytest.fixture
def refusal(capsys, tmp_path, monkeypatch):
    """Runs `minearena serve`, which must fail, and gives its one line."""
    for name in list(os.environ):
        if name.startswith("MINEARENA_"):
            monkeypatch.delenv(name)

    def run(*flags):
        assert main(["serve", "--data-dir", str(tmp_path), *flags]) != 0
        output = capsys.readouterr()
        (line,) = output.err.splitlines()
        assert output.out == ""
        return line

    return run


def test_a_port_in_use_is_one_clear_line(refusal, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        monkeypatch.setenv("MINEARENA_PORT", f" {port} ")
        assert f"Port {port} is already in use" in refusal()


@pytest.mark.parametrize(
    ("flag", "url", "cause"),
    [
        (
            "--database-url",
            "postgresql://user:hunter2@127.0.0.1:{port}/db",
            "Cannot use the database",
        ),
        ("--redis-url", "redis://:hunter2@127.0.0.1:{port}", "Cannot use Redis"),
    ],
)
def test_an_unreachable_service_is_one_clear_line_without_its_password(refusal, flag, url, cause):
    line = refusal("--port", "0", flag, url.format(port=free_port()))
    assert cause in line
    assert "hunter2" not in line


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--port", "70000"], "not a port"),
        (["--port", "http"], "not a port"),
        (["--address-limits", "maybe"], "neither on nor off"),
        (["--public-url", "mines.example.org"], "must look like https://"),
        (["--public-url", "https://example.org/mines"], "has a path"),
        (["--database-url", "mysql://host/db"], "mysql is not supported"),
        (["--database-url", "nonsense"], "must look like"),
        (["--port", "0", "--redis-url", "localhost"], "must look like redis://"),
        (["--data-dir", __file__], "Cannot make"),
        (["--workers", "0"], "from 1 to 64"),
        (["--workers", "2"], "need PostgreSQL and --redis-url"),
        (["--trusted-proxies", "10.0.0.1, proxy"], "'proxy' does not appear to be"),
        (["--colour"], "unrecognized arguments"),
    ],
)
def test_a_bad_flag_is_one_clear_line(refusal, flags, cause):
    assert cause in refusal(*flags)


def test_a_file_that_is_no_database_is_left_alone(refusal, tmp_path):
    file = tmp_path / "minearena.sqlite3"
    file.write_text("notes " * 100)
    assert "not a database" in refusal("--port", "0")
    assert file.read_text() == "notes " * 100


async def test_two_servers_cannot_share_an_sqlite_file_and_sigterm_is_a_clean_stop(sqlite_url):
    async with ServerProcess(sqlite_url) as server:
        await server.lobby()
        with pytest.raises(AssertionError, match="Another Minearena server is using"):
            await ServerProcess(sqlite_url).start()
    assert server.process.returncode == 0
    assert {json.loads(line)["level"] for line in server.log.splitlines()} == {"info"}
