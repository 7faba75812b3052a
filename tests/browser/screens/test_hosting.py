from playwright.async_api import expect

from tests.browser.screens.pages import covers, visit
from tests.support import challenges
from tests.support.accounts import PASSWORD, call
from tests.support.hosting import accept, invite, make_private, recovery_link
from tests.support.moderation import act
from tests.support.people import step

LONGEST_NAME = "The Tuesday Evening Minesweeping Society of Floor Four, East"
IPHONE = {"User-Agent": "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5) Version/17.5 Safari/604.1"}


@covers("about", "host")
async def test_the_operators_pages(embedded, open_tab, inspect):
    await challenges.cleared_solo(embedded, "Sweeper")
    operator = await make_private(embedded, name=LONGEST_NAME)
    await step(operator, "PUT", "about", text="For the fourth floor.\n\nPlay fair, and be kind.")
    await invite(operator, label="The chat channel")
    pest = await accept(embedded, (await invite(operator, max_uses=1))["link"], "W" * 32)
    await act(operator, f"players/{pest.id}/ban", hours=None)
    tab = await open_tab(f"{embedded.url}/about", token=operator.token)
    await inspect(tab, "about")
    await tab.press("Edit the text")
    await inspect(tab, "about-editor")
    await visit(tab, "/host")
    await tab.sees("3 players")
    await inspect(tab, "members")
    await visit(tab, "/host/invitations")
    await tab.sees("used up")
    await inspect(tab, "invitations")
    await tab.press("New invitation")
    await inspect(tab, "new-invitation")
    await tab.confirm("Make the link")
    await tab.sees("Send this link")
    await inspect(tab, "made-invitation")


async def test_the_gate(embedded, open_tab, inspect):
    operator = await make_private(embedded, name="Pit Crew")
    tab = await open_tab(f"{embedded.url}/daily", failures=True)
    await inspect(tab, "gate")
    await tab.page.goto((await invite(operator))["link"])
    await tab.sees("You are invited")
    await inspect(tab, "invited")
    await tab.page.goto(await recovery_link(embedded, operator))
    await tab.sees("Choose a new password")
    await inspect(tab, "recovery-link")


async def test_many_devices(embedded, open_tab, inspect):
    operator = await make_private(embedded, name="Pit Crew")
    for headers in (None, *[IPHONE] * 5):
        await call(embedded, "login", headers=headers, name="Operator", password=PASSWORD)
    tab = await open_tab(f"{embedded.url}/account", token=operator.token)
    await tab.page.get_by_text("2 more devices").click()
    await expect(tab.button("Log out Unknown browser or program")).to_be_visible()
    await inspect(tab, "devices")
