import asyncio
import gzip
import logging
import shutil
import ssl
import subprocess
import sys

import pytest

from minearena.common.clock import Clock
from minearena.features.webhooks import sending
from minearena.features.webhooks.addresses import read_address
from minearena.features.webhooks.outcomes import Outcome
from tests.support.chat_service import Answer, HeldAnswer, StandIn
from tests.support.webhooks import DISCORD_PATH, SECRET


async def send_to(stand_in):
    address = read_address(stand_in.origin + DISCORD_PATH, [stand_in.origin])
    return await sending.send(address, b'{"content": "Hello"}', Clock())


async def test_a_post_is_one_json_request(stand_in):
    assert await send_to(stand_in) == Outcome(None, 200)
    (post,) = stand_in.received
    assert (post.method, post.path, post.text) == ("POST", DISCORD_PATH, "Hello")
    assert post.headers["content-type"] == "application/json"


@pytest.mark.parametrize("status", [301, 302, 307, 308])
async def test_a_redirect_is_not_followed_or_logged(stand_in, caplog, status):
    caplog.set_level(logging.DEBUG)
    async with StandIn() as elsewhere:
        stand_in.answers.append(Answer(status, {"Location": elsewhere.origin + DISCORD_PATH}))
        assert await send_to(stand_in) == Outcome("redirected", status)
        assert elsewhere.connections == 0
    assert SECRET not in caplog.text


async def test_a_proxy_in_the_environment_never_sees_the_address(stand_in, monkeypatch):
    async with StandIn() as proxy:
        monkeypatch.setenv("http_proxy", proxy.origin)
        monkeypatch.setenv("no_proxy", "")
        assert await send_to(stand_in) == Outcome(None, 200)
        assert proxy.connections == 0


async def test_silence_and_a_trickle_both_run_out_of_time(stand_in, monkeypatch):
    async def trickle(writer):
        writer.write(b"HTTP/1.1 200 OK\r\nSlow: ")
        for _ in range(200):
            writer.write(b"x")
            await writer.drain()
            await asyncio.sleep(0.05)
        writer.write(b"\r\n\r\n")

    monkeypatch.setattr(sending, "TIME_LIMIT_S", 0.25)
    stand_in.answers += [HeldAnswer(), trickle]
    assert [await send_to(stand_in) for _ in range(2)] == [Outcome("timed_out")] * 2


async def test_only_the_beginning_of_an_answer_is_read(stand_in, monkeypatch):
    async def unending(writer):
        writer.write(b"HTTP/1.1 429 Wait\r\nRetry-After: 7\r\n\r\n" + b"x" * 10_000)
        await asyncio.Event().wait()

    monkeypatch.setattr(sending, "TIME_LIMIT_S", float("inf"))
    stand_in.answers.append(unending)
    async with asyncio.timeout(20):
        assert await send_to(stand_in) == Outcome("rate_limited", 429, 7000)


async def test_a_packed_answer_is_not_unpacked(stand_in):
    packed = gzip.compress(b'{"retry_after": 9}')
    stand_in.answers.append(Answer(429, {"Content-Encoding": "gzip"}, packed))
    assert await send_to(stand_in) == Outcome("rate_limited", 429, 0)


@pytest.mark.parametrize("reply", [b"", b"No HTTP here\r\n\r\n"])
async def test_a_broken_answer_counts_as_none(stand_in, reply):
    async def broken(writer):
        writer.write(reply)

    stand_in.answers.append(broken)
    assert await send_to(stand_in) == Outcome("unreachable")


@pytest.mark.skipif(not shutil.which("openssl"), reason="openssl is not installed")
async def test_a_post_goes_only_to_a_certificate_that_is_trusted(tmp_path, monkeypatch, request):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    making = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
    names = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate]
    subprocess.run([*making.split(), *names], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    request.addfinalizer(sending._certificates.cache_clear)
    async with StandIn(tls) as stand_in:
        assert await send_to(stand_in) == Outcome("unreachable")
        assert not stand_in.received
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        sending._certificates.cache_clear()
        assert await send_to(stand_in) == Outcome(None, 200)


FIRST_POST = """
import asyncio, sys
import minearena.app
assert "httpx" not in sys.modules
from minearena.common.clock import Clock
from minearena.features.webhooks import addresses, dispatcher
send = dispatcher._load_sender()
before = set(sys.modules)
asyncio.run(send(addresses.read_address(sys.argv[1], sys.argv[1:]), b"{}", Clock()))
print(*set(sys.modules) - before)
"""


async def test_the_client_is_loaded_neither_at_the_start_nor_during_a_request(stand_in):
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-c", FIRST_POST, stand_in.origin, stdout=subprocess.PIPE
    )
    loaded_late, _ = await process.communicate()
    assert (process.returncode, len(stand_in.received)) == (0, 1)
    assert loaded_late.decode().split() == []
