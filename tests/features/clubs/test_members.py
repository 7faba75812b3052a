"""Roles, leaving, removal, settings, and what becomes of clubs when players go."""

import asyncio

import pytest

from minearena.features.clubs.roster import MAX_CLUBS
from tests.support.accounts import (
    PASSWORD,
    call,
    player_in,
    refusal,
    register,
    tables_holding,
)
from tests.support.clubs import (
    fill_club,
    give_role,
    join_club,
    leave_club,
    make_club,
    new_club,
    remove_member,
    roles_in,
)
from tests.support.people import say, step
from tests.support.player import eventually

FORBIDDEN = (403, "forbidden")


@pytest.fixture
async def club(server):
    """With an admin who has an account, and a guest."""
    made = await new_club(server)
    made.admin, made.guest = await register(server, "Admin"), await server.guest("Ada")
    for player in (made.guest, made.admin):
        server.clock.advance(1)
        await join_club(made, player)
    await give_role(made, made.admin, "admin")
    return made


async def answer(club, player, method, path="", **body):
    return refusal(await call(player.server, club.path + path, player, method=method, **body))


async def log_in_from(guest, account):
    fields = {"name": account.name, "password": PASSWORD}
    return player_in(guest.server, await call(guest.server, "login", guest, **fields))


async def delete_player(player):
    await step(player, "POST", "me/delete", password=PASSWORD)


async def test_each_role_may_do_only_its_own_part(club):
    owner, admin, guest = club.owner, club.admin, club.guest
    for player, method, path, body in (
        (guest, "PATCH", "", {"name": "Mine"}),
        (guest, "POST", "/invite", {}),
        (guest, "GET", "/removed", {}),
        (guest, "DELETE", f"/removed/{guest.id}", {}),
        (guest, "DELETE", f"/members/{admin.id}", {}),
        (guest, "PUT", f"/members/{guest.id}", {"role": "admin"}),
        (admin, "PUT", f"/members/{admin.id}", {"role": "owner"}),
        (admin, "DELETE", f"/members/{owner.id}", {}),
        (admin, "DELETE", f"/members/{admin.id}", {}),
        (admin, "DELETE", "", {"name": club.name}),
        (owner, "DELETE", f"/members/{owner.id}", {}),
    ):
        assert await answer(club, player, method, path, **body) == FORBIDDEN, (method, path)
    assert await roles_in(club) == {"Owner": "owner", "Admin": "admin", "Ada": "member"}
    await step(admin, "DELETE", f"{club.path}/members/{guest.id}")
    await remove_member(club, admin)
    assert await roles_in(club) == {"Owner": "owner"}


async def test_an_edit_changes_only_what_it_names_and_a_bad_one_nothing(club):
    await step(club.admin, "PATCH", club.path, zone="asia/tokyo")
    assert await answer(club, club.admin, "PATCH", name="New", zone="Moon") == (400, "bad_zone")
    assert await answer(club, club.admin, "PATCH", pubic=True) == (400, "bad_request")
    shown = await step(club.guest, "GET", club.path)
    assert (shown["name"], shown["zone"], shown["public"]) == ("Sweepers", "Asia/Tokyo", False)


async def test_one_who_left_can_come_back_but_one_who_was_removed_needs_an_admin(server, club):
    await leave_club(club, club.guest)
    await join_club(club, club.guest)
    await remove_member(club, club.guest)
    club.invite = (await step(club.admin, "POST", f"{club.path}/invite"))["invite"]
    again = await call(server, "clubs/join", club.guest, invite=club.invite)
    assert refusal(again) == (400, "removed_from_club")
    removed = await step(club.admin, "GET", f"{club.path}/removed")
    assert [player["name"] for player in removed["players"]] == ["Ada"]
    await step(club.admin, "DELETE", f"{club.path}/removed/{club.guest.id}")
    assert "Ada" not in await roles_in(club)
    await join_club(club, club.guest)
    assert (await roles_in(club))["Ada"] == "member"


async def test_a_club_is_handed_over_to_an_account_before_its_owner_leaves(club):
    owner = club.owner
    assert await answer(club, owner, "POST", "/leave") == (400, "owner_must_stay")
    for player_id, role, refused in (
        (owner.id, "member", (400, "owner_must_stay")),
        (club.guest.id, "owner", (400, "account_needed")),
        ("nobody%00", "owner", (404, "no_such_member")),
    ):
        assert await answer(club, owner, "PUT", f"/members/{player_id}", role=role) == refused
    await give_role(club, club.admin, "owner")
    assert await roles_in(club) == {"Admin": "owner", "Owner": "admin", "Ada": "member"}
    await leave_club(club, owner)


async def test_two_hand_overs_at_once_leave_one_owner(server, club):
    heirs = [club.admin, await register(server, "Heir")]
    await join_club(club, heirs[1])
    handing = (answer(club, club.owner, "PUT", f"/members/{h.id}", role="owner") for h in heirs)
    assert sorted(await asyncio.gather(*handing)) == [(200, None), FORBIDDEN]
    assert list((await roles_in(club)).values()).count("owner") == 1


async def test_deleting_a_club_takes_its_name_and_leaves_nothing(server, club):
    await say(club.guest, f"club:{club.id}", "goodbye")
    await remove_member(club, club.guest)
    assert await answer(club, club.owner, "DELETE") == (400, "not_confirmed")
    assert await answer(club, club.owner, "DELETE", name="Sweeper") == (400, "not_confirmed")
    await step(club.owner, "DELETE", club.path, name=" sweepers ")
    assert await tables_holding(server, club.id) == set()


async def test_nothing_that_races_a_deletion_outlasts_it(server, club):
    late = await server.guest("Late")
    answers = await asyncio.gather(
        call(server, "clubs/join", late, invite=club.invite),
        call(server, f"chat/club:{club.id}", club.guest, text="wait"),
        call(server, club.path, club.owner, method="DELETE", name=club.name),
        call(server, f"{club.path}/invite", club.admin),
    )
    assert answers[2].is_success
    assert {each.status_code for each in answers} <= {200, 400, 404}
    assert await tables_holding(server, club.id) == set()


async def test_a_club_outlives_its_owner_for_as_long_as_it_has_a_member(server, club):
    plain = await register(server, "Plain")
    await join_club(club, plain)
    for leaver, heir in ((club.owner, club.admin), (club.admin, plain), (plain, club.guest)):
        await delete_player(leaver)
        roles = await roles_in(club, club.guest)
        assert [name for name, role in roles.items() if role == "owner"] == [heir.name]
        assert not {"club_members", "club_removals"} & await tables_holding(server, leaver.id)
    await delete_player(club.guest)
    assert await tables_holding(server, club.id) == set()


async def test_an_owner_and_the_heir_may_be_deleted_at_once(server, club):
    other = await make_club(club.admin, club.owner, club.guest)
    await asyncio.gather(delete_player(club.owner), delete_player(club.admin))
    for each in (club, other):
        assert await roles_in(each, club.guest) == {"Ada": "owner"}


async def test_an_export_has_a_players_clubs_but_not_their_links(server, club):
    other = await make_club(club.admin, club.guest, name="Others")
    await remove_member(other, club.guest)
    await say(club.guest, f"club:{club.id}", "my line")
    export = await server.get("/api/v1/me/export", club.guest)
    assert [(row["name"], row["role"]) for row in export["clubs"]] == [("Sweepers", "member")]
    assert [row["club_id"] for row in export["club_removals"]] == [other.id]
    assert [line["text"] for line in export["chat"]] == ["my line"]
    assert club.invite not in str(export)


async def test_a_guest_who_logs_in_brings_their_clubs_their_role_and_their_removals(server, club):
    account = await register(server, "Account")
    both = await make_club(club.admin, club.guest, account)
    closed = await make_club(club.admin, club.guest)
    barred = await make_club(club.admin, club.guest, account)
    await give_role(both, club.guest, "admin")
    await remove_member(closed, club.guest)
    await remove_member(barred, account)
    await log_in_from(club.guest, account)
    assert await roles_in(club) == {"Owner": "owner", "Admin": "admin", "Account": "member"}
    assert await roles_in(both) == {"Admin": "owner", "Account": "admin"}
    for each in (closed, barred):
        assert await roles_in(each) == {"Admin": "owner"}
        again = await call(server, "clubs/join", account, invite=each.invite)
        assert refusal(again) == (400, "removed_from_club")


async def test_logging_in_takes_no_account_past_its_limit(embedded):
    account, guest = await register(embedded, "Account"), await embedded.guest("Ada")
    for _ in range(MAX_CLUBS):
        await make_club(account)
    await new_club(embedded, guest)
    await log_in_from(guest, account)
    assert len((await embedded.get("/api/v1/clubs", account))["clubs"]) == MAX_CLUBS


async def test_members_come_in_pages_with_those_who_run_the_club_first(server, club):
    await fill_club(server, club, 7)
    path = f"/api/v1/{club.path}/members"
    pages = [await server.get(path, club.guest, page=page, page_size=4) for page in (1, 2, 3, 4)]
    names = [member["player"]["name"] for page in pages for member in page["members"]]
    assert names == ["Owner", "Admin", "Ada", *(f"Member {number}" for number in range(7))]
    assert {page["total"] for page in pages} == {10}


async def test_only_members_see_who_is_online_and_nobody_sees_one_who_hides(server, club):
    await step(club.owner, "PATCH", club.path, public=True)
    await step(club.admin, "PUT", "me/presence", hidden=True)
    for player in (club.admin, club.guest):
        await player.connect()

    async def online(viewer=club.owner):
        page = await server.get(f"/api/v1/{club.path}/members", viewer)
        return [member["player"]["name"] for member in page["members"] if member["online"]]

    assert await eventually(online) == ["Ada"]
    assert await online(None) == await online(await server.guest("Outsider")) == []
