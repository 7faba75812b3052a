from playwright.async_api import expect

from minearena.features.matchmaking.waiter import BOT_OFFER_AFTER_MS
from tests.browser.tab import PHONE, start_game
from tests.support.accounts import PASSWORD, register
from tests.support.bots import hurried


async def test_a_host_adds_a_bot_of_a_chosen_strength_and_races_it(embedded, open_tab):
    tab = await open_tab(embedded.url, name="Racer")
    await tab.host()
    await tab.press("Add")
    await tab.press("Remove Medium Bot")
    await tab.choose("Master")
    await tab.press("Add")
    await expect(tab.seat("Master Bot")).to_contain_text("Ready")
    await expect(tab.seat("Medium Bot")).to_be_hidden()
    await start_game(embedded, tab)
    async with hurried(embedded.clock, step_ms=200):
        await expect(tab.result).to_contain_text("Master Bot wins")
    await tab.sees("Progress over time")


async def test_a_player_alone_in_the_queue_takes_up_the_offer_of_a_bot(embedded, open_tab):
    tab = await open_tab(f"{embedded.url}/quick/beginner", screen=PHONE)
    await tab.sees("Only you are waiting")
    await expect(tab.button("Play the bot")).to_be_hidden()
    embedded.clock.advance(BOT_OFFER_AFTER_MS)
    await tab.choose("Easy")
    await tab.press("Play the bot")
    await expect(tab.page.locator(".countdown")).to_be_visible()
    embedded.skip_countdown()
    await tab.board.wait_until_unlocked()
    await tab.page.reload()
    await expect(tab.racer("Easy Bot")).to_be_visible()


async def test_an_account_declares_itself_a_bot_and_is_labelled(embedded, open_tab):
    account = await register(embedded, "Deep Sweep")
    tab = await open_tab(f"{embedded.url}/account", token=account.token)
    await tab.press("Declare a bot")
    await tab.page.get_by_role("dialog").get_by_label("Password", exact=True).fill(PASSWORD)
    await tab.confirm("Make it a bot for good")
    await tab.sees("A bot since")
    await tab.page.get_by_role("link", name="profile").click()
    await expect(tab.page.locator("h1.who .bot")).to_have_text("bot")
    await tab.page.goto(f"{embedded.url}/quick/beginner")
    await tab.sees("Quick match is rated, so it is for people")

    await (await account.connect()).create("race", level="beginner")
    await account.send("ready")
    rival = await open_tab(f"{embedded.url}/r/{account.room}", name="Racer")
    await expect(rival.seat("Deep Sweep").locator(".bot")).to_be_visible()
    await expect(rival.button("Add")).to_be_hidden()
    await start_game(embedded, rival)
    await expect(rival.racer("Deep Sweep").locator(".bot")).to_be_visible()
    await account.send("resign")
    await rival.press("Resign")
    await rival.confirm("Resign")
    await expect(rival.result.locator(".standing .bot")).to_be_visible()


async def test_a_bot_is_raced_from_the_menu_and_reload_and_back_make_no_other_room(
    embedded, open_tab
):
    tab = await open_tab(embedded.url, screen=PHONE)
    await tab.press("Menu")
    await tab.page.get_by_role("link", name="Race a bot").click()
    await tab.choose("Classic")
    await tab.page.get_by_role("link", name="Hard It").dblclick()
    await expect(tab.page.locator(".countdown")).to_be_visible()
    embedded.skip_countdown()
    await tab.board.wait_until_unlocked()
    room = tab.room_code
    await tab.page.reload()
    await expect(tab.racer("Hard Bot")).to_be_visible()
    await tab.page.go_back()
    await expect(tab.page.get_by_role("radio", name="Classic")).to_be_checked()
    await tab.page.go_forward()
    await expect(tab.racer("Hard Bot")).to_be_visible()
    assert list(embedded.node.directory.rooms) == [room]
    assert embedded.node.directory.rooms[room].roster.settings.level == "classic"
    await tab.page.goto(f"{embedded.url}/bots/constructor")
    await tab.sees("There is no such bot")
