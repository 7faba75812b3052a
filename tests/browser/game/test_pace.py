"""What a racer sees of the race without looking away from the board."""

import re

from playwright.async_api import expect

from tests.browser.tab import NARROW_PHONE, PHONE, race_a_script

TAKES_A_CLICK = """(part) => {
  const { x, y, width, height } = part.getBoundingClientRect();
  return part.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""


async def pull_away(script, mines, cells):
    goal = len(script.cells) + cells
    while len(script.cells) < goal:
        await script.move("open", *script.safe_cells(mines)[0])


async def places(tab):
    parts = (tab.board.element, tab.page.locator(".hud"), tab.page.locator(".hud .icon").last)
    return [await part.bounding_box() for part in parts]


async def test_it_tells_the_gap_a_change_of_lead_and_a_freeze_and_moves_nothing(embedded, open_tab):
    tab, [rival], mines = await race_a_script(embedded, open_tab, screen=PHONE, clock=True)
    pace, before = tab.page.locator(".pace"), await places(tab)
    await pull_away(rival, mines, 10)
    await expect(pace).to_contain_text(re.compile(r"\d\W+s\W+behind"))
    await expect(pace.locator(".badge")).to_have_text("H")
    await tab.page.clock.fast_forward(2000)

    board = await embedded.board(rival.room)
    for cell in await tab.clicks_that_clear(board):
        await tab.open_cell(cell)
        if len(await tab.board.cells(*range(9))) > len(rival.cells) + 5:
            break
    await expect(tab.page.locator(".pace.sign")).to_contain_text("You lead")
    await expect(pace).to_contain_text("ahead")

    # The page's clock was moved, so the server's must catch up for a freeze to lie ahead.
    embedded.clock.advance(10_000)
    await rival.move("open", *min(mines))
    await expect(pace.locator(".pace-freeze")).to_be_visible()
    await expect(tab.page.locator(".pace-track .iced")).to_have_text("H")
    assert await places(tab) == before
    for part in (pace, tab.page.locator(".pace-track")):
        assert not await part.evaluate(TAKES_A_CLICK)
    assert "ahead" not in await tab.page.locator(".hud").aria_snapshot()

    await rival.send("resign")
    await expect(tab.page.locator(".pace, .pace-track")).to_have_count(0)


async def test_after_a_reload_it_counts_cells_rather_than_guess_the_time(embedded, open_tab):
    tab, [rival], mines = await race_a_script(embedded, open_tab)
    given = len(rival.cells)
    await pull_away(rival, mines, 10)
    await tab.page.reload()
    gap = re.compile(rf"(?<!\d){len(rival.cells) - given}\W+cells\W+behind")
    await expect(tab.page.locator(".pace")).to_contain_text(gap)


async def test_in_a_field_of_fifty_it_gives_your_place_and_fits_a_small_phone(embedded, open_tab):
    tab, scripts, mines = await race_a_script(embedded, open_tab, rivals=49, screen=NARROW_PHONE)
    before = await places(tab)
    for script in scripts[-6:]:
        await pull_away(script, mines, 10)
    await expect(tab.page.locator(".pace b")).to_have_text("7th")
    await expect(tab.page.locator(".pace-track .badge")).to_have_count(3)
    assert await places(tab) == before
    assert len(set(await tab.page.locator(".racer .badge").all_inner_texts())) == 50
