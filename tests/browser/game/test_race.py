import re

import pytest
from playwright.async_api import expect

from tests.browser.tab import PHONE, race_a_script, start_game
from tests.support.board_driver import BoardDriver


@pytest.mark.quick_browser
async def test_two_pages_race_to_a_result_that_outlives_the_server(server, open_tab):
    host = await open_tab(server.url, name="Winner")
    await host.host()
    link = await host.page.get_by_label("Invitation link").input_value()
    friend = await open_tab(link, name="Friend")
    mines = await start_game(server, host, friend)
    assert await host.board.faces() == await friend.board.faces()

    board = await server.board(host.room_code)
    await host.clear(board)
    await expect(friend.racer("Winner")).to_contain_text("Cleared")
    await expect(friend.page.locator(".pill.grace")).to_contain_text("left")
    await expect(friend.page.locator(".small-board:visible")).to_have_count(0)
    await expect(host.racer("Friend").locator(".small-board canvas")).to_be_visible()
    await friend.clear(board)

    await host.sees("You won")
    await friend.sees("Winner wins")
    await expect(friend.result.locator(".standing .name")).to_have_text(["Winner", "Friend"])
    await expect(host.result.locator(".chart .curve")).to_have_count(2)
    game = await server.get(f"/api/v1/games/{await host.result.get_attribute('data-game')}")
    own_zini = game["statistics"]["zini"] - game["statistics"]["given_bbbv"]
    await expect(host.figure("ZiNi")).to_have_text(str(own_zini))
    await expect(host.figure("Style")).to_have_text("NF")
    time = await host.figure("Time").inner_text()
    assert round(float(time) * 1000) == game["standings"][0]["time_ms"]

    assert await start_game(server, friend, host, button="Rematch") != mines
    await friend.page.close()
    await host.page.goto("about:blank")
    await server.restart()
    await host.page.goto(f"{server.url}/g/{game['id']}")
    await expect(host.figure("Time")).to_have_text(time)
    assert await host.board.cells("flag") == mines


async def test_the_board_stays_put_from_countdown_to_result_on_a_phone(embedded, open_tab):
    [rival] = await embedded.lobby("race", 1, level="intermediate", on_mine="out")
    tab = await open_tab(f"{embedded.url}/r/{rival.room}", screen=PHONE)
    await tab.page.get_by_role("button", name="ready").tap()
    await rival.expect("room", lambda room: room["players"][-1]["ready"])
    await rival.send("ready")
    await expect(tab.page.locator(".countdown")).to_be_visible()
    place = await tab.board.element.bounding_box()
    embedded.skip_countdown()
    await tab.board.wait_until_unlocked()
    assert await tab.board.element.bounding_box() == place

    mine, *_ = await embedded.mines(rival.room)
    await tab.press("Tap to flag")
    await tab.board.tap(*mine)
    await expect(tab.page.locator(".mines-left")).to_have_text("39")
    await rival.send("resign")
    await tab.press("Resign")
    await tab.confirm("Resign")
    await expect(tab.result).to_be_visible()
    await tab.page.evaluate("scrollTo(0, 0)")
    assert await tab.board.element.bounding_box() == place
    assert await tab.page.evaluate("document.documentElement.scrollWidth") == 390


async def test_a_mine_freezes_the_board_until_its_time_is_up(embedded, open_tab):
    tab, _, mines = await race_a_script(embedded, open_tab, clock=True)
    await tab.open_cell(min(mines))
    await expect(tab.page.locator(".pill.frozen")).to_have_text(re.compile(r"Frozen [0-3]\.\d s"))
    await expect(tab.board.element).to_contain_class("locked")

    embedded.clock.advance(3000)
    await tab.page.clock.fast_forward(3000)
    await tab.board.wait_until_unlocked()
    await expect(tab.racer("Racer")).to_contain_text("1 mistake")


async def test_a_crowd_is_listed_with_you_first_and_then_the_leader(embedded, open_tab):
    tab, scripts, mines = await race_a_script(embedded, open_tab, rivals=9)
    leader = scripts[-1]
    await leader.move("open", *leader.safe_cells(mines)[0])
    names = tab.page.locator(".racer .name")
    await expect(names.nth(1)).to_have_text(leader.name)
    await expect(names.first).to_have_text("Racer")
    assert len(set(await tab.page.locator(".racer .badge").all_inner_texts())) == 10


async def test_a_spectator_sees_no_mine_during_a_race_and_each_board_after_it(embedded, open_tab):
    winner, loser = await embedded.game("race", level="intermediate", on_mine="out")
    mines = await embedded.mines(winner.room)
    tab = await open_tab(f"{embedded.url}/r/{winner.room}?watch")
    await tab.sees("A cell shows once everyone still racing has opened it")
    await loser.move("open", *mines[0])
    await expect(tab.racer(loser.name)).to_contain_text("Out")
    assert await BoardDriver(tab.page, ".minefield").cells("closed") >= set(mines)

    await winner.clear(mines)
    await tab.press("See the full result")
    await expect(tab.result.locator(".chart")).to_be_visible()
    assert await tab.board.cells("flag") == set(mines)
    await tab.choose(loser.name)
    assert await tab.board.cells("detonated") == {mines[0]}
    assert await tab.board.cells("mine") == set(mines[1:])
