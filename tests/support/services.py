"""Private PostgreSQL and Redis servers on loopback.

`python -m tests.support.services COMMAND...` starts both, and runs the command with their
addresses in the environment. Without those, each test process starts its own.
"""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

POSTGRES_VARIABLE = "MINEARENA_TEST_POSTGRES_URL"
REDIS_VARIABLE = "MINEARENA_TEST_REDIS_URL"


class NotInstalledError(Exception):
    pass


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def reserved_port():
    """A server may listen on it, stop and listen again; the system gives it to nobody else."""
    with socket.socket() as holder:
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind(("", 0))
        yield holder.getsockname()[1]


class Service:
    stop_signal = signal.SIGTERM

    def __init__(self):
        self.port = free_port()
        self.process = None

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="minearena-"))
        self.prepare()
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def prepare(self):
        pass

    def run_as(self):
        return {}

    def start(self):
        log = self.folder / "log"
        with log.open("ab") as output:
            self.process = subprocess.Popen(
                self.command(), cwd=self.folder, stdout=output, stderr=output, **self.run_as()
            )
        deadline = time.monotonic() + 60
        while not self.answers():
            assert self.process.poll() is None, log.read_text()
            assert time.monotonic() < deadline, log.read_text()
            time.sleep(0.02)

    def stop(self):
        self.process.send_signal(self.stop_signal)
        self.process.wait(30)


class Postgres(Service):
    # A fast shutdown: it does not wait for clients to leave.
    stop_signal = signal.SIGINT

    def __init__(self, *, fsync=False):
        """Without fsync a commit still survives anything but a crash of the whole machine."""
        super().__init__()
        self.fsync = fsync
        self.url = f"postgresql://postgres@127.0.0.1:{self.port}/postgres"
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/postgres"), reverse=True)
        program = next(iter(debian), None) or shutil.which("postgres")
        if program is None:
            raise NotInstalledError("PostgreSQL is not installed")
        self.programs = Path(program).resolve().parent

    def run_as(self):
        # PostgreSQL refuses to run as root.
        return {"user": "nobody"} if os.geteuid() == 0 else {}

    def prepare(self):
        if self.run_as():
            shutil.chown(self.folder, **self.run_as())
        options = ["-D", "data", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--locale=C", "-N"]
        subprocess.run(
            [self.programs / "initdb", *options],
            cwd=self.folder,
            check=True,
            capture_output=True,
            **self.run_as(),
        )

    def command(self):
        place = ["-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        settings = ["-c", f"fsync={self.fsync}", "-N", "200"]
        return [self.programs / "postgres", *place, *settings]

    def answers(self):
        check = [self.programs / "pg_isready", "-q", "-h", "127.0.0.1", "-p", str(self.port)]
        return subprocess.run([*check, "-U", "postgres"], check=False).returncode == 0


class Redis(Service):
    def __init__(self):
        super().__init__()
        self.url = f"redis://127.0.0.1:{self.port}"
        if shutil.which("redis-server") is None:
            raise NotInstalledError("Redis is not installed")

    def command(self):
        return ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]

    def answers(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


if __name__ == "__main__":
    with Postgres() as postgres, Redis() as redis:
        addresses = {POSTGRES_VARIABLE: postgres.url, REDIS_VARIABLE: redis.url}
        status = subprocess.call(sys.argv[1:], env=os.environ | addresses)
    sys.exit(status)
