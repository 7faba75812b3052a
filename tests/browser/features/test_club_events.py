"""A club's events, as its admins and members use them."""

import re

from playwright.async_api import expect

from tests.browser.tab import PHONE
from tests.support.club_events import add_schedule, club_of, create_for, events_page, unix_ms
from tests.support.clubs import remove_member
from tests.support.people import step

MARKUP = "<img src=x onerror=alert(1)>"
IN_TOKYO = {
    "viewport": {"width": 1280, "height": 800},
    "timezone_id": "Asia/Tokyo",
    "locale": "en-GB",
}


async def test_an_admin_abroad_sets_up_a_weekly_one_then_changes_and_stops_it(embedded, open_tab):
    embedded.clock.advance_to(unix_ms("2041-03-25T12:00Z"))
    ann = await embedded.guest("Ann")
    club = await club_of(embedded, ann, zone="Europe/Berlin")
    address = f"{embedded.url}/clubs/{club.id}/events"
    tab = await open_tab(address, token=club.owner.token, screen=IN_TOKYO)
    members_tab = await open_tab(address, token=ann.token, screen=PHONE)
    page = tab.page
    await members_tab.sees("No tournament is planned.")

    await page.get_by_role("link", name="New weekly tournament").click()
    await page.reload()
    await tab.sees("It stays at this time when the clocks change.")
    await page.get_by_label("Title").fill(MARKUP)
    await tab.choose("Rounds")
    await tab.switch("The slowest drop out")
    await tab.choose("Variant")
    await page.get_by_role("combobox", name="Variant").select_option("Q")
    await page.get_by_role("combobox", name="Size").select_option("7")
    await page.get_by_role("checkbox", name="Fridays").uncheck()
    await tab.press("Create")
    assert (await events_page(club))["schedules"] == []
    await page.get_by_role("checkbox", name="Fridays").check()
    await tab.button("Create").dblclick()

    weekly = page.get_by_role("region", name="Every week")
    await expect(weekly).to_contain_text(words("Fridays at 17:00 in Europe/Berlin"))
    await expect(weekly).to_contain_text(words("Next: Sat 30 Mar, 1:00, your time"))
    coming = page.get_by_role("region", name="Coming up")
    await expect(coming).to_contain_text(words("Fri 17:00 in Europe/Berlin"))
    await expect(members_tab.page.get_by_role("region", name="Coming up")).to_contain_text(MARKUP)
    await expect(members_tab.page.get_by_role("link", name="Change")).to_have_count(0)
    (before,) = (await events_page(club))["schedules"]

    await weekly.get_by_role("link", name="Change").click()
    await page.get_by_role("checkbox", name="Wednesdays").check()
    await page.locator("[type=time]").fill("12:30")
    await tab.press("Save")
    await expect(weekly).to_contain_text(words("Wednesdays and Fridays at 12:30"))
    (after,) = (await events_page(club))["schedules"]
    assert after["next"] == before["next"] | {"starts_at": "2041-03-27T11:30:00Z"}

    await weekly.get_by_role("button", name="Stop").click()
    await tab.confirm("Stop it")
    await tab.sees("Nothing recurs yet.")
    await members_tab.sees("No tournament is planned.")


async def test_a_member_joins_the_next_one_sees_it_change_and_loses_it(embedded, open_tab):
    ann = await embedded.guest("Ann")
    club = await club_of(embedded, ann, name=MARKUP)
    path, first = await add_schedule(club)
    tab = await open_tab(f"{embedded.url}/tournaments", token=ann.token, failures=True)
    await tab.page.get_by_role("link").filter(has_text=MARKUP).click()
    await expect(tab.page.locator(".tournament-heading").get_by_role("link")).to_have_text(MARKUP)
    await tab.press("Join")
    await tab.sees("You are in.")

    changed = {"title": "Lunch", "weekdays": ["monday"], "time": "12:00", "format": "knockout"}
    await step(club.owner, "PUT", path, **changed)
    await expect(tab.page.get_by_role("heading", name="Lunch")).to_be_visible()
    await tab.sees("You are in.")

    await remove_member(club, ann)
    await tab.sees("No such tournament")
    assert "Lunch" not in await tab.page.title()
    assert await first.order() == []


async def test_an_admin_cancels_one_day_alone(embedded, open_tab):
    club = await club_of(embedded)
    _, first = await add_schedule(club)
    tab = await open_tab(f"{embedded.url}/t/{first.id}", token=club.owner.token)
    await tab.press("Cancel this one")
    await tab.confirm("Cancel it")
    await expect(tab.page.get_by_role("timer")).to_have_text("Cancelled")
    await tab.page.get_by_role("link", name=club.name).click()
    listed = tab.page.get_by_role("region", name="Coming up").get_by_role("listitem")
    await expect(listed).to_contain_text(["Cancelled", "0 players"])


async def test_the_form_offers_ones_clubs_and_never_falls_back_to_everyone(embedded, open_tab):
    club = await club_of(embedded)
    other = await club_of(embedded, public=True)
    tab = await open_tab(f"{embedded.url}/tournaments/new", token=club.owner.token)
    await tab.page.get_by_label("Title").fill("Cup")
    await tab.page.get_by_role("combobox", name="For").select_option(club.id)
    await expect(tab.page.get_by_role("switch", name="Public")).to_have_count(0)
    await tab.press("Create")
    await tab.sees("Any member of the club can join.")
    assert [each["title"] for each in (await events_page(club))["coming"]] == ["Cup"]

    await tab.page.goto(f"{embedded.url}/tournaments/new?club={other.id}")
    await tab.sees("You are not a member of that club.")
    await tab.page.goto(f"{embedded.url}/t/{(await create_for(other)).id}")
    await tab.sees("You can follow the games here.")
    await expect(tab.button("Join")).to_have_count(0)


def words(sentence):
    """Whatever marks isolate its values, and whether or not an hour has a leading zero."""
    return re.compile("[\u2066-\u2069,0]*".join(map(re.escape, sentence.replace(",", ""))))
