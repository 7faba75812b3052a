"""The moments of a win, a series win and a personal best."""

import pytest
from playwright.async_api import expect

from minearena.engine.match.modes.duel import Duel
from tests.browser.tab import race_a_script, start_game
from tests.support.duels import duel

# Stops the page's time once a moment shows, so that it stays however slow the test is.
HOLD_MOMENTS = """() => {
  new MutationObserver((_, observer) => {
    if (document.querySelector(".moment-card")) {
      const now = performance.now();
      performance.now = () => now;
      observer.disconnect();
      window.animations = document.querySelector(".moment").getAnimations({ subtree: true });
      for (const animation of animations) {
        animation.pause();
        animation.currentTime = 500;
      }
    }
  }).observe(document.body, { childList: true, subtree: true });
}"""
NOTE_MOMENTS = """() => {
  window.moments = [];
  new MutationObserver((changes) => {
    const added = changes.flatMap((change) => [...change.addedNodes]);
    const cards = added.filter((node) => node.matches?.(".moment-card"));
    moments.push(...cards.map((card) => card.textContent));
  }).observe(document, { childList: true, subtree: true });
}"""


async def moments_of(tab):
    """Once the result's chart has come, which takes longer than a moment does."""
    await expect(tab.result.locator(".chart")).to_be_visible()
    await tab.page.wait_for_timeout(1000)
    return await tab.page.evaluate("moments")


async def test_a_win_then_a_best_time_then_the_series_and_none_at_a_reload(embedded, open_tab):
    settings = {"level": "beginner", "best_of": 3, "grace_s": 0}
    tab, [rival], _ = await race_a_script(embedded, open_tab, settings=settings)
    await tab.page.evaluate(NOTE_MOMENTS)
    await tab.clear(await embedded.board(rival.room))
    await tab.page.wait_for_function("() => moments.length === 2")
    win, best = await tab.page.evaluate("moments")
    assert win.startswith("Victory")
    assert best.startswith("Personal best")
    assert "Beginner" in best

    await rival.send("ready")
    await start_game(embedded, tab, button="Rematch")
    await rival.send("resign")
    embedded.clock.advance(60_000)
    await tab.clear(await embedded.board(rival.room))
    await tab.page.wait_for_function("() => moments.length === 3")
    await expect(tab.page.locator(".moment")).to_have_count(0)
    (series,) = (await moments_of(tab))[2:]
    assert series.startswith("The series is yours")
    assert [digit for digit in series if digit.isdigit()] == ["2", "0"]

    await tab.page.add_init_script(f"({NOTE_MOMENTS})()")
    await tab.page.reload()
    assert await moments_of(tab) == []


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
async def test_clicks_go_through_a_moment_and_a_new_board_ends_it(embedded, open_tab, motion):
    tab = await open_tab(embedded.url)
    await tab.page.emulate_media(reduced_motion=motion)
    await tab.press("Board options")
    await tab.switch("No guessing")
    await tab.confirm("Play")
    await tab.page.evaluate(HOLD_MOMENTS)
    await tab.clear(await embedded.board(await tab.solo_room_code()))
    card = tab.page.locator(".moment-card")
    await expect(card).to_contain_text("Personal best")
    assert bool(await tab.page.evaluate("animations.length")) == (motion != "reduce")

    await tab.board.element.evaluate("(board) => { board.onclick = () => { window.hit = true; } }")
    box = await card.bounding_box()
    await tab.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    assert await tab.page.evaluate("window.hit")

    await tab.press("Play again")
    await expect(tab.page.locator(".moment")).to_have_count(0)
    await tab.page.evaluate("delete performance.now")
    await tab.board.wait_until_unlocked()
    await tab.open_cell(min(await tab.board.cells("closed")))


async def test_a_loss_has_no_moment(embedded, open_tab):
    tab, [rival], mines = await race_a_script(embedded, open_tab, settings={"grace_s": 0})
    await tab.page.evaluate(NOTE_MOMENTS)
    await rival.clear(mines)
    assert await moments_of(tab) == []


async def test_a_held_win_has_no_moment(embedded, open_tab, monkeypatch):
    tab, [rival], _ = await race_a_script(embedded, open_tab, settings={"grace_s": 0})
    await tab.page.evaluate(NOTE_MOMENTS)
    monkeypatch.setattr("minearena.engine.match.pace.OPEN_MS", 10_000)
    await tab.clear(await embedded.board(rival.room))
    await tab.sees("Your result is held")
    assert await moments_of(tab) == []


async def test_a_void_game_has_no_moment(embedded, open_tab):
    stayer, _ = await duel(embedded)
    await embedded.restart()
    tab = await open_tab(f"{embedded.url}/r/{stayer.room}", token=stayer.token)
    await tab.board.wait_until_unlocked()
    await tab.page.evaluate(NOTE_MOMENTS)
    embedded.clock.advance(Duel.forfeit_after_ms)
    await tab.sees("No result")
    assert await moments_of(tab) == []
