import os
import re
import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from tests.support.servers import environment_without_flags

CHECKOUT = Path(__file__).parents[1]


def test_a_wheel_serves_the_game_away_from_the_checkout(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=CHECKOUT, check=True, capture_output=True)
    (wheel,) = tmp_path.glob("*.whl")
    install = [sys.executable, "-m", "pip", "install", "--no-index", "--no-deps", "-t", "site"]
    subprocess.run([*install, wheel], cwd=tmp_path, check=True, capture_output=True)
    # A mark that only the installed copy has, to be sure which one is served.
    with (tmp_path / "site/minearena/client/index.html").open("a") as page:
        page.write("<!-- installed -->")

    environment = environment_without_flags() | {"PYTHONPATH": os.fspath(tmp_path / "site")}
    serve = [sys.executable, "site/bin/minearena", "serve", "--port", "0"]
    with subprocess.Popen(serve, cwd=tmp_path, env=environment, stdout=subprocess.PIPE) as server:
        try:
            url = re.search(r"http://\S+", server.stdout.readline().decode())[0]
            fetch = build_opener(ProxyHandler({})).open
            assert b"<!-- installed -->" in fetch(url).read()
            assert b"token" in fetch(f"{url}/api/v1/guests", data=b"{}").read()
        finally:
            server.terminate()
    assert list((tmp_path / "site/minearena/migrations/versions").glob("0001_*.py"))
