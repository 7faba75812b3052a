import pytest
from playwright.async_api import expect

from tests.support.chat_service import Answer, StandIn
from tests.support.clubs import make_club
from tests.support.tournaments import account
from tests.support.webhooks import DISCORD_PATH, SECRET, SLACK_PATH, allow_stand_in, connect


@pytest.fixture
async def stand_in(embedded):
    async with StandIn() as started:
        await allow_stand_in(embedded, started)
        yield started


@pytest.fixture
async def club(embedded, stand_in):
    return await make_club(await account(embedded, "Owner"))


async def test_an_admin_connects_tries_and_removes_a_webhook(embedded, stand_in, club, open_tab):
    url = f"{embedded.url}/clubs/{club.id}/posts"
    tab = await open_tab(url, token=club.owner.token, failures=True)
    await tab.type_into("Webhook address", "https://chat.example.org/hook")
    await tab.sees("not allowed to post to that host")
    await tab.type_into("Webhook address", f" {stand_in.origin}{DISCORD_PATH} ")
    await tab.sees("Nothing has been posted yet.")
    await tab.button("Send a test post").dblclick()
    await expect(tab.page.locator(".last-posts li")).to_contain_text(["Sent"])
    assert len(stand_in.received) == 1

    second = await open_tab(url, beside=tab)
    champions = second.page.get_by_role("switch", name="Champions")
    await expect(champions).to_be_checked()
    await tab.switch("Champions")
    await expect(champions).not_to_be_checked()
    await tab.page.reload()
    await expect(tab.page.get_by_role("switch", name="Champions")).not_to_be_checked()

    await tab.press("Change address…")
    await tab.type_into("Webhook address", stand_in.origin + SLACK_PATH)
    await expect(tab.page.get_by_role("heading", name="Slack")).to_be_visible()
    assert SECRET not in await tab.page.content()
    await tab.page.get_by_role("link", name="Members").click()
    await tab.page.go_back()
    await tab.press("Remove…")
    await tab.confirm("Remove")
    await expect(tab.page.get_by_label("Webhook address")).to_have_value("")
    await second.sees("Post to Discord or Slack")


async def test_admins_are_told_of_a_stop_and_can_resume(embedded, stand_in, club, open_tab):
    await connect(club, stand_in)
    stand_in.answers.append(Answer(404))
    tab = await open_tab(f"{embedded.url}/clubs/{club.id}/posts", token=club.owner.token)
    await tab.press("Send a test post")
    await expect(tab.page.locator(".held-note")).to_contain_text("no longer exists")
    await tab.page.get_by_role("link", name="Today", exact=True).click()
    await tab.page.get_by_role("link", name="See the posts").click()
    await tab.press("Resume posting")
    await expect(tab.page.locator(".webhook-heading .chip")).to_have_text("Posting")
    await expect(tab.page.locator(".held-note")).to_have_count(0)


async def test_a_member_is_told_that_the_page_is_for_admins(embedded, open_tab):
    member = await embedded.guest("Member")
    club = await make_club(await account(embedded, "Owner"), member)
    tab = await open_tab(f"{embedded.url}/clubs/{club.id}/posts", token=member.token, failures=True)
    await tab.sees("only for the club's owner and admins")
