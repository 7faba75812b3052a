"""With the system's own palette, as in the contrast themes of Windows."""

from playwright.async_api import expect

from tests.browser.conftest import DESKTOP

FORCED = DESKTOP | {"forced_colors": "active"}


async def background(element):
    return await element.evaluate("(element) => getComputedStyle(element).backgroundColor")


async def test_choices_switches_and_the_board_can_be_read(embedded, open_tab):
    tab = await open_tab(embedded.url, screen=FORCED)
    await tab.open_cell((4, 4))
    assert await tab.board.face(4, 4) in range(9)
    await tab.page.keyboard.press("ArrowLeft")
    cursor = tab.page.locator(".minefield-key-cursor")
    await expect(cursor).to_be_visible()
    await expect(cursor).not_to_have_css("box-shadow", "none")

    await tab.host()
    choices = tab.page.locator(".segments label")
    chosen, other = (choices.filter(has_text=level) for level in ("Beginner", "Expert"))
    assert await background(chosen) != await background(other)
    on, off = (tab.page.get_by_role("switch", name=name) for name in ("No guessing", "Strict"))
    assert await background(on) != await background(off)
    await expect(tab.page.locator(".invitation")).to_have_css("border-top-width", "1px")
