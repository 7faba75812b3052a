from playwright.async_api import expect

from tests.browser.screens.pages import covers, visit
from tests.browser.tab import PHONE
from tests.support.recaps import club_race


@covers("recap")
async def test_a_clubs_race_with_its_chooser_and_the_text_to_share(embedded, open_tab, inspect):
    day, club, racers = await club_race(embedded)
    address = f"{embedded.url}/recap/daily/{day}/intermediate?club={club.id}&t=9000"
    tab = await open_tab(address, token=racers[0].token)
    await tab.sees("How it went")
    await inspect(tab, "recap")
    await tab.press("Choose players")
    await inspect(tab, "recap-chooser")
    await tab.page.keyboard.press("Escape")
    await visit(tab, f"/g/{racers[0].game}/replay?t=9000")
    await tab.sees("Where the time went")
    await inspect(tab, "replay-of-a-secret-board")
    await visit(tab, f"/daily/{day}/intermediate")
    await tab.press("Share your day")
    await expect(tab.page.get_by_role("dialog")).to_be_visible()
    await inspect(tab, "share-the-day")

    phone = await open_tab(address, token=racers[3].token, screen=PHONE)
    await phone.sees("How it went")
    await inspect(phone, "recap-opened-on-a-phone", ["narrow", "phone"])
    await phone.page.locator(".race-story").evaluate("(card) => card.scrollIntoView()")
    await inspect(phone, "recap-story", ["phone"])

    waiting = await open_tab(address, token=club.owner.token, failures=True)
    await waiting.sees("only those who have cleared it")
    await inspect(waiting, "recap-still-secret")
