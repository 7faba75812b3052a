from playwright.async_api import expect

from tests.browser.tab import meet, race_a_script


async def test_the_home_page_and_its_dialogs(embedded, open_tab, inspect):
    tab = await open_tab(embedded.url)
    await tab.open_cell((4, 4))
    await inspect(tab, "home")
    await tab.press("Look and controls")
    await expect(tab.page.get_by_role("dialog")).to_be_visible()
    await inspect(tab, "controls")
    await tab.switch("High contrast")
    await tab.press("Done")
    await tab.clear(await embedded.board(await tab.solo_room_code()))
    await expect(tab.report).to_be_visible()
    await inspect(tab, "solo-result-in-high-contrast")


async def test_a_race_from_lobby_to_replay(embedded, open_tab, inspect):
    host = await open_tab(f"{embedded.url}/new/race")
    await host.sees("Invite your friends")
    await inspect(host, "lobby")
    tab, (rival,), mines = await race_a_script(embedded, open_tab)
    await rival.move("open", *rival.safe_cells(mines)[0])
    await inspect(tab, "race")
    await rival.clear(mines)
    await tab.press("Resign")
    await tab.confirm("Resign")
    await expect(tab.report).to_be_visible()
    await inspect(tab, "race-result")
    await tab.page.goto(f"{embedded.url}/g/{rival.game}")
    await expect(tab.report).to_be_visible()
    await inspect(tab, "game")
    await tab.page.goto(f"{embedded.url}/g/{rival.game}/replay")
    await tab.sees("this browser was given when the game began")
    await inspect(tab, "replay")


async def test_a_quick_match(embedded, open_tab, inspect):
    tab = await open_tab(f"{embedded.url}/quick")
    await inspect(tab, "quick-match")
    await tab.page.get_by_role("main").get_by_role("link", name="Beginner").click()
    await tab.sees("Only you are waiting")
    await inspect(tab, "queue")
    await meet(embedded, tab, await embedded.player("Rival"))
    await inspect(tab, "duel")
