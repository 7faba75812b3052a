"""The operator's one-time link, for a player who has lost both password and codes."""

import asyncio

from minearena.engine.protocol.close_codes import CloseCode
from tests.support.accounts import (
    PASSWORD,
    api_token,
    call,
    log_in,
    player_in,
    refusal,
    register,
    tables_holding,
    whoami,
)
from tests.support.hosting import command, make_private, recovery_link

NEW_PASSWORD = "a flag on every mine"


def recover(server, link, password=NEW_PASSWORD):
    return call(server, "recover/link", link=link, password=password)


async def test_it_sets_a_password_once_and_ends_every_other_way_in(server, capsys):
    account = await register(server)
    program = await api_token(server, account)
    await make_private(server)
    await account.connect()
    link = (await command(server, capsys, "recover", " RACER ")).splitlines()[0]
    assert link.startswith(f"{server.url}/recover#link=")
    assert await tables_holding(server, link.rpartition("=")[2]) == set()

    back = player_in(server, await recover(server, f"Here: {link}."))
    assert (back.id, len(back.codes)) == (account.id, 8)
    assert await account.close_code() == CloseCode.UNAUTHENTICATED
    assert await whoami(server, account) is await whoami(server, program) is None
    assert refusal(await recover(server, link)) == (404, "no_such_link")
    old_code = await call(server, "recover", name="Racer", code=account.codes[0], password=PASSWORD)
    assert refusal(old_code)[0] == 401
    await log_in(server, password=NEW_PASSWORD)


async def test_nothing_changes_until_a_good_password_is_set(embedded):
    account = await register(embedded)
    link = await recovery_link(embedded, account)
    assert (await embedded.http.get(link)).is_success
    checked = await call(embedded, "recover/link/check", link=link)
    assert checked.json()["player"]["name"] == "Racer"
    assert refusal(await recover(embedded, link, "short"))[0] == 400
    assert await whoami(embedded, account)
    await log_in(embedded)
    assert (await recover(embedded, link)).is_success


async def test_of_two_who_use_it_at_once_only_one_gets_in(server):
    link = await recovery_link(server, await register(server))
    answers = await asyncio.gather(recover(server, link), recover(server, link, PASSWORD))
    assert sorted(map(refusal, answers)) == [(200, None), (404, "no_such_link")]


async def test_it_ends_with_time_a_newer_link_a_new_password_or_the_account(embedded):
    account = await register(embedded)
    replaced, expired = [await recovery_link(embedded, account) for _ in range(2)]
    assert refusal(await recover(embedded, replaced)) == (404, "no_such_link")
    embedded.clock.advance(24 * 60 * 60_000)
    assert refusal(await recover(embedded, expired)) == (400, "link_expired")
    for path in ("me/password", "me/delete"):
        link = await recovery_link(embedded, account)
        done = await call(embedded, path, account, password=PASSWORD, new_password=PASSWORD)
        assert done.is_success
        assert refusal(await recover(embedded, link)) == (404, "no_such_link")


async def test_the_command_says_why_it_makes_none(embedded, capsys):
    guest = await embedded.guest("Visitor")
    assert "never registered" in await command(embedded, capsys, "recover", guest.id, status=1)
    assert "No account has" in await command(embedded, capsys, "recover", "Nobody", status=1)


async def test_a_command_that_is_given_a_guests_name_says_that_it_is_one(embedded, capsys):
    await embedded.guest("Visitor")
    for words in (["recover"], ["moderator", "appoint"]):
        assert "is a guest" in await command(embedded, capsys, *words, " visitor", status=1)
        assert "is a guest" not in await command(embedded, capsys, *words, "Visit", status=1)
