"""Making, accepting and revoking invitations to the server."""

import asyncio
import re
from collections import Counter

import pytest

from minearena.cli.invite import first_invitation_notice
from minearena.features.hosting import invitations
from tests.support.accounts import api_token, call, refusal, register, tables_holding
from tests.support.clubs import make_club, roles_in
from tests.support.hosting import accept, command, invite, make_private, try_to_accept
from tests.support.people import step
from tests.support.servers import ServerProcess

DAY_MS = 24 * 60 * 60_000
LINK = re.compile(r"http\S+#invite=\w+")


async def listed(operator):
    return (await operator.server.get("/api/v1/host/invitations", operator))["entries"]


async def test_a_clubs_link_is_refused_as_what_it_is_whether_or_not_the_club_exists(server):
    club = await make_club(await make_private(server))
    real = await try_to_accept(server, f"{server.url}/join/{club.invite}")
    made_up = await try_to_accept(server, f"{server.url}/JOIN/{'0' * len(club.invite)}.")
    assert refusal(real) == (404, "no_such_invitation")
    assert "That is a club's link" in real.json()["error"]["message"]
    assert made_up.json() == real.json()


async def test_an_invitation_that_is_over_is_refused_by_name(server):
    operator = await make_private(server)
    single = await invite(operator, label="single", max_uses=1)
    brief = await invite(operator, label="brief", days=1)
    leaked = await invite(operator, label="leaked")
    await invite(operator, label="good")
    await accept(server, single["link"])
    early = await accept(server, leaked["link"], "Early")
    await step(operator, "DELETE", f"host/invitations/{leaked['id']}")
    server.clock.advance(DAY_MS)
    for link, expected in (
        (single["link"], (400, "invitation_used_up")),
        (brief["link"], (400, "invitation_expired")),
        (leaked["link"], (400, "invitation_revoked")),
        (single["link"][:-1], (404, "no_such_invitation")),
        ("\x00", (404, "no_such_invitation")),
    ):
        assert refusal(await try_to_accept(server, link)) == expected
        assert refusal(await call(server, "invitations/check", invite=link)) == expected
    states = [(each["label"], each["state"]) for each in await listed(operator)]
    assert states[0] == ("good", "open")
    assert set(states[1:]) == {("single", "used_up"), ("brief", "expired"), ("leaked", "revoked")}
    await server.get("/api/v1/about", early)


async def test_a_crowd_gets_no_more_places_than_there_are(server):
    operator = await make_private(server)
    link = (await invite(operator, max_uses=3))["link"]
    tries = [
        server.http.post("/api/v1/invitations/accept", json={"invite": link}) for _ in range(9)
    ]
    answers = Counter(map(refusal, await asyncio.gather(*tries)))
    assert answers == {(200, None): 3, (400, "invitation_used_up"): 6}
    assert (await server.get("/api/v1/host/members", operator))["total"] == 4


async def test_only_becoming_a_player_spends_it(embedded):
    operator = await make_private(embedded)
    link = (await invite(operator, max_uses=1))["link"]
    assert (await embedded.http.get(link)).is_success
    assert (await call(embedded, "invitations/check", invite=link)).is_success
    assert refusal(await try_to_accept(embedded, link, "operator")) == (409, "name_taken")
    assert refusal(await try_to_accept(embedded, link, " ")) == (400, "bad_name")
    again = await try_to_accept(embedded, link, caller=operator)
    assert refusal(again) == (400, "already_a_player")
    await accept(embedded, link)


async def test_it_works_however_it_is_pasted(embedded):
    link = (await invite(await make_private(embedded)))["link"]
    token = link.rpartition("=")[2]
    for pasted in (
        f"Come and play (<{link}>). Bring coffee!",
        link.upper(),
        "".join(chr(ord(each) + 0xFEE0) for each in link),
        link.replace("#", "%23").replace("=", "%3D"),
        f"{link[:-9]}\r\n {link[-9:]}\u200b",
        f" \u201c{token}\u201d.",
    ):
        await accept(embedded, pasted)


async def test_one_link_leads_into_a_club_but_the_clubs_own_lets_no_stranger_in(embedded):
    operator = await make_private(embedded)
    club = await make_club(operator)
    own_link = f"{embedded.url}/join/{club.invite}"
    for pasted in (own_link, club.invite):
        assert refusal(await try_to_accept(embedded, pasted))[1] == "no_such_invitation"
        assert refusal(await call(embedded, "clubs/join", invite=pasted))[0] == 401
    link = (await invite(operator, leads_to=f"Join us: {own_link}."))["link"]
    assert link.startswith(f"{own_link}#invite=")
    await step(await accept(embedded, link), "POST", "clubs/join", invite=link)
    assert (await roles_in(club))["Friend"] == "member"


async def test_it_never_leads_to_another_site(embedded):
    operator = await make_private(embedded)
    made = await invite(operator, leads_to="https://other.example/daily?club=1#top")
    assert made["link"].startswith(f"{embedded.url}/daily?club=1#invite=")
    for page in ("@other.example", "/\\other.example", "https://a//b", "https://[", "/a" * 200):
        response = await call(embedded, "host/invitations", operator, leads_to=page)
        assert refusal(response) == (400, "bad_request")


async def test_only_a_moderators_login_manages_the_server(embedded):
    operator = await make_private(embedded)
    made = await invite(operator)
    member = await register(embedded, "Member", await accept(embedded, made["link"]))
    for caller in (member, await api_token(embedded, operator)):
        for method, path in (
            ("GET", "host/members"),
            ("GET", "host/invitations"),
            ("POST", "host/invitations"),
            ("DELETE", f"host/invitations/{made['id']}"),
            ("PUT", "about"),
        ):
            assert refusal(await call(embedded, path, caller, method=method)) == (403, "forbidden")


async def test_how_a_player_came_is_exported_and_deleted_with_them(embedded):
    operator = await make_private(embedded)
    made = await invite(operator)
    friend = await accept(embedded, made["link"])
    exported = await embedded.get("/api/v1/me/export", friend)
    assert exported["admissions"] == [{"invitation_id": made["id"]}]
    assert (await call(embedded, "me/delete", friend)).is_success
    assert await tables_holding(embedded, friend.id) == {"players"}


async def test_the_commands_work_beside_a_running_server(server, capsys):
    await make_private(server, public_url="https://mines.example.org")
    assert "no invitations" in await command(server, capsys, "invite", "list")
    made = await command(server, capsys, "invite", "make", "--uses", "2", "--label", "Desk 4")
    link = made.splitlines()[0]
    assert link.startswith("https://mines.example.org/#invite=")
    await accept(server, link)
    (line,) = (await command(server, capsys, "invite", "list")).splitlines()
    assert re.fullmatch(rf"\w+  open +1 of 2 used  until .* UTC  {link}  Desk 4", line)
    await command(server, capsys, "invite", "revoke", link)
    assert refusal(await try_to_accept(server, link))[1] == "invitation_revoked"
    assert "no such" in await command(server, capsys, "invite", "revoke", "x" * 12, status=1)
    assert "from 1 to 365" in await command(server, capsys, "invite", "make", "--days=0", status=2)


async def test_nodes_that_start_together_print_one_first_invitation_until_it_is_used(server):
    await make_private(server)
    notices = await asyncio.gather(*(first_invitation_notice(server.config) for _ in range(3)))
    (link,) = {LINK.search(notice)[0] for notice in notices}
    friend = await accept(server, link)
    assert not (await server.get("/api/v1/me/account", friend))["moderator"]
    assert not LINK.search(await first_invitation_notice(server.config))
    await accept(server, link, "Second")


@pytest.mark.parametrize("is_revoked", [False, True])
async def test_an_unused_first_invitation_is_renewed_unless_it_was_revoked(embedded, is_revoked):
    async with embedded.database.write() as connection:
        first = await invitations.first(connection, "", 0)
        if is_revoked:
            await invitations.revoke(connection, first.id)
        later = await invitations.first(connection, "", 8 * DAY_MS)
    assert (
        later is None if is_revoked else (later.state, later.link != first.link) == ("open", True)
    )


async def check_the_greeting(process):
    async with process as server:
        async with asyncio.timeout(30):
            while not (link := LINK.search((await server.process.stdout.readline()).decode())):
                assert not server.process.stdout.at_eof()
        assert link[0].startswith(server.url)
        assert refusal(await call(server, "guests"))[0] == 401
        await accept(server, link[0])
    assert not LINK.search((await server.process.stdout.read()).decode())
    assert link[0].rpartition("=")[2] not in server.log


async def test_the_server_prints_the_first_invitation_and_never_logs_it(sqlite_url):
    await check_the_greeting(ServerProcess(sqlite_url, flags=["--invite-only"]))


async def test_several_workers_print_it_once(postgres_url, redis_url):
    flags = ["--invite-only", "--workers", "2"]
    await check_the_greeting(ServerProcess(postgres_url, redis_url, flags))
