"""Making a club, and getting into one by its link."""

import asyncio
from zoneinfo import ZoneInfo

import pytest

from minearena.common.periods import DAY_MS
from minearena.features.clubs import roster
from minearena.features.clubs.invites import OLD_LINKS_KEPT, club_invited_to, read_invite
from minearena.features.clubs.roster import MAX_CLUBS, MAX_MEMBERS
from minearena.features.clubs.zones import read_zone
from tests.support.accounts import call, refusal, register
from tests.support.clubs import fill_club, join_club, make_club, new_club, roles_in
from tests.support.moderation import act, moderator
from tests.support.people import step

INVITE = "0123456789abcdef01234567"


def join(player, invite):
    return call(player.server, "clubs/join", player, invite=invite)


async def test_an_account_makes_a_private_club_and_a_guest_joins_it(server):
    owner, ada = await register(server, "Owner"), await server.guest("Ada")
    made = await step(owner, "POST", "clubs", name="  Friday   Sweepers ")
    club = made["club"]
    assert club == {"id": club["id"], "name": "Friday Sweepers", "zone": "UTC", "public": False}
    for _ in range(2):
        assert await step(ada, "POST", "clubs/join", invite=made["invite"]) == {"club": club}
    await server.restart()
    (listed,) = (await server.get("/api/v1/clubs", ada))["clubs"]
    assert (listed["id"], listed["members"], listed["role"]) == (club["id"], 2, "member")
    assert await server.get("/api/v1/clubs") == {"clubs": []}


async def test_a_guest_and_a_muted_account_make_no_club(embedded):
    guest, muted = await embedded.guest("Ada"), await register(embedded, "Loud")
    await act(await moderator(embedded), f"players/{muted.id}/mute", hours=1)
    assert refusal(await call(embedded, "clubs", guest, name="Ours")) == (403, "forbidden")
    assert refusal(await call(embedded, "clubs", muted, name="Ours"))[1] == "muted"
    assert refusal(await call(embedded, "clubs", name="Ours")) == (401, "unauthenticated")


async def test_bad_input_is_refused_by_its_cause_and_makes_nothing(embedded):
    owner = await register(embedded)
    for fields, code, cause in (
        ({"name": " "}, "bad_name", "empty"),
        ({"name": "x" * 33}, "bad_name", "32"),
        ({"name": "a\u202eb"}, "bad_name", "U+202E"),
        ({"name": "Ours", "zone": "Mars/Olympus"}, "bad_zone", "Mars/Olympus"),
        ({"name": "Ours", "zone": "../../etc/passwd"}, "bad_zone", "not a time zone"),
        ({"name": "Ours", "zone": ""}, "bad_zone", "not a time zone"),
        ({}, "bad_request", "name"),
    ):
        response = await call(embedded, "clubs", owner, **fields)
        assert refusal(response) == (400, code)
        assert cause in response.json()["error"]["message"]
    assert await embedded.get("/api/v1/clubs", owner) == {"clubs": []}


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        (" europe/BERLIN ", "Europe/Berlin"),
        ("america / new york", "America/New_York"),
        ("utc", "UTC"),
        ("Asia/Calcutta", "Asia/Calcutta"),
    ],
)
def test_a_zone_is_read_as_people_type_it(typed, zone):
    assert ZoneInfo(read_zone(typed)).key == zone


@pytest.mark.parametrize(
    "pasted",
    [
        f"  {INVITE}\n",
        f"{INVITE.upper()}.",
        f"https://arena.example/join/{INVITE}",
        f"<https://arena.example/JOIN/{INVITE}/>!",
        f"Join us (https://arena.example/join/{INVITE}?from=chat), it is fun",
        f"https://arena.example/join/{INVITE}#invite={'f' * 24}",
        f"https://out.example/?to=https%3A%2F%2Farena.example%2Fjoin%2F{INVITE}",
        f"arena.example/join/{INVITE[:10]}\n{INVITE[10:]}",
        f"\u300chttp://arena.example/join/{INVITE}\u300d\u3002",
        f"_{INVITE}_",
    ],
)
def test_an_invite_is_found_in_what_was_pasted(pasted):
    assert read_invite(pasted) == INVITE


async def test_a_link_that_is_cut_short_or_made_up_is_refused(server):
    club, ada = await new_club(server), await server.guest("Ada")
    for wrong in (club.invite[:-1], f"{club.invite}0", INVITE, club.id, "", "\x00", "%" * 9000):
        assert refusal(await join(ada, wrong)) == (404, "no_such_invite")
    assert (await join(ada, f" {server.url}/join/{club.invite}). ")).is_success


async def test_the_holder_of_a_link_sees_the_name_and_the_size_and_no_more(embedded):
    ada = await embedded.guest("Ada")
    club = await new_club(embedded, ada)
    path, shown = f"/api/v1/club-invites/{club.invite}", {"name": "Sweepers", "members": 2}
    expected = {"club": {"id": club.id, **shown}, "invite": club.invite, "joined": False}
    assert await embedded.get(f"{path}).") == expected
    assert (await embedded.get(path, ada))["joined"]


async def test_a_replaced_or_expired_link_says_so_and_still_leads_members_home(server):
    ada, late = await server.guest("Ada"), await server.guest("Late")
    club = await new_club(server, ada)
    second = (await step(club.owner, "POST", f"{club.path}/invite", days=1))["invite"]
    assert (await step(ada, "GET", f"{club.path}/invite"))["invite"] == second

    async def preview(invite):
        async with server.database.read() as connection:
            return await club_invited_to(connection, invite, server.clock.now())

    assert (await preview(second)).members == 2
    server.clock.advance(DAY_MS)
    for invite, code in ((club.invite, "invite_replaced"), (second, "invite_expired")):
        assert refusal(await join(late, invite)) == (400, code)
        assert refusal(await server.http.get(f"/api/v1/club-invites/{invite}")) == (400, code)
        assert await preview(invite) is None
        assert (await join(ada, invite)).is_success
    assert set(await roles_in(club)) == {"Owner", "Ada"}


async def test_only_the_latest_old_links_are_kept(embedded):
    club, late = await new_club(embedded), await embedded.guest("Late")
    links = [club.invite]
    for _ in range(OLD_LINKS_KEPT + 1):
        embedded.clock.advance(1)
        links.append((await step(club.owner, "POST", f"{club.path}/invite"))["invite"])
    assert refusal(await join(late, links[0]))[1] == "no_such_invite"
    assert refusal(await join(late, links[1]))[1] == "invite_replaced"
    assert (await join(late, links[-1])).is_success


async def test_of_those_who_race_for_the_last_places_only_so_many_get_in(server):
    club = await new_club(server)
    await fill_club(server, club, MAX_MEMBERS - 3)
    racers = [await server.guest(f"Racer {number}") for number in range(8)]
    answers = await asyncio.gather(*(join(racer, club.invite) for racer in racers))
    assert sorted(map(refusal, answers)) == [(200, None)] * 2 + [(400, "club_full")] * 6
    assert (await step(club.owner, "GET", club.path))["members"] == MAX_MEMBERS


async def test_a_player_who_joins_and_makes_clubs_at_once_stays_within_the_limit(server):
    founder, keen = await register(server, "Founder"), await register(server, "Keen")
    others = [await make_club(founder) for _ in range(4)]
    for _ in range(MAX_CLUBS - 1):
        await make_club(keen)
    making = [call(server, "clubs", keen, name="One more") for _ in range(2)]
    answers = await asyncio.gather(*(join(keen, club.invite) for club in others), *making)
    assert sorted(map(refusal, answers)) == [(200, None)] + [(400, "too_many_clubs")] * 5
    assert len((await server.get("/api/v1/clubs", keen))["clubs"]) == MAX_CLUBS


async def test_a_double_tap_joins_once_and_a_member_of_a_full_club_is_not_refused(
    server, monkeypatch
):
    monkeypatch.setattr(roster, "MAX_MEMBERS", 2)
    club, ada = await new_club(server), await server.guest("Ada")
    await asyncio.gather(*(join_club(club, ada) for _ in range(4)))
    assert await roles_in(club) == {"Owner": "owner", "Ada": "member"}


async def test_guessing_at_links_is_limited(embedded):
    ada = await embedded.guest("Ada")
    codes = [refusal(await join(ada, INVITE))[1] for _ in range(140)]
    assert (codes[0], "rate_limited" in codes) == ("no_such_invite", True)
