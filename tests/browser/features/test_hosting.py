"""A named, invite-only server, as its operator and their friends meet it."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.tab import NARROW_PHONE, PHONE
from tests.support.accounts import PASSWORD, call, log_in, register
from tests.support.clubs import make_club, roles_in
from tests.support.hosting import accept, invite, make_private, reconfigure, recovery_link
from tests.support.moderation import act
from tests.support.people import step
from tests.support.player import eventually

FOR_NEWCOMERS = "Make a link for newcomers"
CLOSED = "This Minesweeper server is for invited players."


async def log_in_as(tab, name):
    await tab.page.locator("[autocomplete=username]").fill(name)
    await tab.type_into("Password", PASSWORD)


async def follow(tab, link):
    await tab.page.get_by_role("link", name=link, exact=True).click()


async def is_in(tab, name):
    await expect(tab.page.locator(".site-header .account")).to_have_text(name)


async def test_the_name_is_text_in_the_header_and_titles_and_fits_a_phone(embedded, open_tab):
    name = "<b>Pit & Crew</b> " + "W" * 42
    await reconfigure(embedded, name=name)
    tab = await open_tab(f"{embedded.url}/about", screen=NARROW_PHONE)
    await expect(tab.page.locator(".brand")).to_have_text(name)
    await expect(tab.page).to_have_title(f"About · {name}")
    await expect(tab.button("Menu")).to_be_in_viewport(ratio=1)
    assert await tab.page.evaluate("document.documentElement.scrollWidth") <= 320


async def test_the_operator_writes_the_about_page_as_plain_text(embedded, open_tab):
    operator = await make_private(embedded)
    tab = await open_tab(f"{embedded.url}/about", token=operator.token)
    await tab.press("Edit the text")
    await tab.page.get_by_label("About this server").fill("<i>Be kind.</i>")
    await tab.confirm("Save")
    await expect(tab.page.locator(".own-words")).to_have_text("<i>Be kind.</i>")
    friend = await accept(embedded, (await invite(operator))["link"])
    other = await open_tab(f"{embedded.url}/about", token=friend.token)
    await other.sees("<i>Be kind.</i>")
    await expect(other.button("Edit the text")).to_have_count(0)
    await other.page.goto(f"{embedded.url}/host")
    await other.sees("This page is for moderators")


async def test_one_link_takes_a_friend_into_the_server_and_a_club(embedded, open_tab):
    operator = await make_private(embedded, name="Pit Crew")
    club = await make_club(operator)
    desk = f"{embedded.url}/host/invitations?to=/join/{club.invite}"
    host = await open_tab(desk, token=operator.token)
    await host.confirm("Make the link")
    link = await host.page.locator(".api-token").inner_text()
    await host.press("Done")

    friend = await open_tab(f"{link}).", screen=PHONE)
    second_tab = await open_tab(link, beside=friend)
    await second_tab.sees("Welcome to")
    await friend.page.get_by_label("Your name").fill("Friend")
    await friend.button("Come in").dblclick()
    await is_in(second_tab, "Friend")
    await expect(second_tab.page).to_have_url(f"{embedded.url}/join/{club.invite}")
    await friend.page.get_by_role("button", name=re.compile("^Join")).click()

    async def has_joined():
        return "Friend" in await roles_in(club)

    await eventually(has_joined)
    await host.page.reload()
    await host.sees("1 of 25 used")
    await host.press("Revoke")
    await host.confirm("Revoke")
    await expect(host.page.locator(".invitations .chip")).to_have_text("revoked")
    late = await open_tab(link, failures=True)
    await late.sees("This invitation has been revoked.")


@pytest.mark.parametrize("page", ["", "/members", "/settings"])
async def test_a_clubs_link_promises_no_way_in_and_leads_the_operator_to_one(
    embedded, open_tab, page
):
    operator = await make_private(embedded)
    club = await make_club(operator)
    host = await open_tab(f"{embedded.url}/{club.path}{page}", token=operator.token)
    await host.sees("the link works only for its players")
    await expect(host.page.get_by_text("Anyone who has")).to_have_count(0)
    await host.press("Invite")
    await host.page.get_by_role("dialog").get_by_role("link", name=FOR_NEWCOMERS).click()
    await host.confirm("Make the link")
    await expect(host.page.locator(".api-token")).to_contain_text(f"/join/{club.invite}#invite=")
    await host.press("Done")
    await expect(host.page.get_by_role("dialog")).to_have_count(0)


async def test_a_clubs_link_tells_members_and_strangers_whom_to_ask(embedded, open_tab):
    operator = await make_private(embedded)
    friend = await accept(embedded, (await invite(operator))["link"])
    club = await make_club(operator, friend)
    member = await open_tab(f"{embedded.url}/{club.path}", token=friend.token)
    await member.sees("Whoever runs the server can turn it into an invitation")
    await expect(member.page.get_by_role("link", name=FOR_NEWCOMERS)).to_have_count(0)
    stranger = await open_tab(f"{embedded.url}/join/{club.invite}")
    await stranger.sees("link does not let you into this server")


async def test_a_stranger_pastes_an_invitation_and_lands_where_they_were_going(embedded, open_tab):
    link = (await invite(await make_private(embedded)))["link"]
    tab = await open_tab(f"{embedded.url}/leaderboards?page=1", failures=True)
    await tab.sees(CLOSED)
    await expect(tab.page.get_by_role("navigation")).to_have_count(0)
    await tab.page.get_by_label("Invitation").fill("let me in")
    await tab.type_into("Your name", "Friend")
    await tab.sees("That is not an invitation to this server")
    await tab.type_into("Invitation", f"Here you go: {link}!")
    await is_in(tab, "Friend")
    assert tab.page.url.startswith(f"{embedded.url}/leaderboards?")
    await tab.page.goto(embedded.url)
    await tab.board.wait_until_unlocked()


async def test_logging_in_at_the_gate_and_out_again(embedded, open_tab):
    await make_private(embedded)
    tab = await open_tab(f"{embedded.url}/about", failures=True)
    await follow(tab, "Log in")
    await tab.sees("Welcome back")
    await tab.page.go_back()
    await follow(tab, "Log in")
    await tab.page.reload()
    await log_in_as(tab, "Operator")
    await tab.sees("Who runs it")
    await tab.page.locator("a.account").click()
    await tab.press("Log out")
    await tab.sees(CLOSED)


@pytest.mark.parametrize("page", ["//other.example", "/\\other.example", "javascript:alert(1)"])
async def test_a_login_never_leads_to_another_site(embedded, open_tab, page):
    await register(embedded)
    tab = await open_tab(f"{embedded.url}/login?next={page}")
    await log_in_as(tab, "Racer")
    await expect(tab.page).to_have_url(f"{embedded.url}/account")


async def test_registering_leads_on_only_once_the_codes_are_saved(embedded, open_tab):
    tab = await open_tab(f"{embedded.url}/register?next=/about")
    tab.page.on("dialog", lambda dialog: dialog.accept())
    await log_in_as(tab, "Racer")
    await tab.sees("I have saved them")
    await tab.page.reload()
    await tab.press("I have saved them")
    await expect(tab.page).to_have_url(f"{embedded.url}/about")


async def test_a_guest_whose_login_ends_or_who_is_banned_is_told_so(embedded, open_tab):
    operator = await make_private(embedded)
    link = (await invite(operator))["link"]
    guest, pest = await accept(embedded, link), await accept(embedded, link, "Pest")
    tab = await open_tab(f"{embedded.url}/new/race", token=guest.token, failures=True)
    await tab.sees("Invite your friends")
    await step(guest, "POST", "logout")
    await tab.sees(CLOSED)

    await act(operator, f"players/{pest.id}/ban", reason="Spam", hours=None)
    tab = await open_tab(f"{embedded.url}/daily", token=pest.token, failures=True)
    await tab.sees("You are banned from this server")
    await tab.page.get_by_role("main").get_by_role("link", name="Your account").click()
    await expect(tab.button("Download my data")).to_be_visible()


async def test_the_members_are_searched(embedded, open_tab):
    operator = await make_private(embedded)
    await accept(embedded, (await invite(operator, label="Desk 4"))["link"])
    tab = await open_tab(f"{embedded.url}/host", token=operator.token)
    await tab.sees("2 players")
    await tab.type_into("Name or link", "FRI")
    await tab.sees("1 player")
    await tab.page.reload()
    await tab.page.get_by_role("link", name=re.compile("Mute or ban .?Friend")).click()
    await expect(tab.button("Ban")).to_be_visible()


async def test_a_recovery_link_works_in_a_browser_that_was_logged_out(embedded, open_tab):
    operator = await make_private(embedded)
    tab = await open_tab(f"{embedded.url}/about", token=operator.token, failures=True)
    tab.page.on("dialog", lambda dialog: dialog.accept())
    await is_in(tab, "Operator")
    await call(embedded, "logout", operator)
    link = await recovery_link(embedded, operator)
    await tab.page.goto(link)
    await tab.type_into("New password", "a flag on every mine")
    await expect(tab.page.locator(".recovery-codes li")).to_have_count(8)
    await tab.press("I have saved them")
    await log_in(embedded, "Operator", "a flag on every mine")
    await tab.page.goto(link)
    await tab.sees("This recovery link has been used")


async def test_one_device_is_logged_out_from_another(embedded, open_tab):
    account = await register(embedded)
    token = (await log_in(embedded)).token
    phone = await open_tab(f"{embedded.url}/new/race", token=token, failures=True)
    await phone.sees("Invite your friends")
    laptop = await open_tab(f"{embedded.url}/account", token=account.token)
    await laptop.page.get_by_role("button", name=re.compile("Log out .*Chrome.* on ")).click()
    await laptop.confirm("Log out")
    await phone.sees("You were logged out")
    devices = laptop.page.get_by_role("region", name="Devices").get_by_role("listitem")
    await expect(devices).to_contain_text(["This device"])
    await expect(devices).to_have_count(1)
