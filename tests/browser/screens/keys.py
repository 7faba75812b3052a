"""A player with no mouse, and what a screen reader would be given to say."""

from playwright.async_api import expect

MAX_TAB_STOPS = 60

# On the board the key cursor stands for the ring.
UNSEEN_FOCUS = """() => {
    const focused = document.activeElement;
    if (focused === document.body) return "The focus is lost";
    const ring = focused.querySelector(":scope.minefield .minefield-key-cursor") ?? focused;
    const { top, bottom, width } = ring.getBoundingClientRect();
    const drawn = ring !== focused || getComputedStyle(focused).outlineStyle !== "none";
    const inView = width > 1 && bottom > 0 && top < innerHeight;
    return drawn && inView ? null : `No ring is seen on ${focused.cloneNode().outerHTML}`;
}"""


async def shows_focus(tab):
    fault = await tab.page.evaluate(UNSEEN_FOCUS)
    assert fault is None, fault


async def tab_to(tab, target):
    """Checks every stop on the way."""
    await expect(target).to_be_visible()
    for _ in range(MAX_TAB_STOPS):
        if await target.evaluate("(element) => element === document.activeElement"):
            return
        is_ahead = await target.evaluate(
            "(element) => document.activeElement.compareDocumentPosition(element)"
            " & Node.DOCUMENT_POSITION_FOLLOWING"
        )
        await tab.page.keyboard.press("Tab" if is_ahead else "Shift+Tab")
        await shows_focus(tab)
    raise AssertionError(f"The Tab key does not reach {target}")


async def activate(tab, target):
    await tab_to(tab, target)
    await tab.page.keyboard.press("Enter")


async def steer(tab, origin, target):
    right, down = target[0] - origin[0], target[1] - origin[1]
    steps = ["ArrowRight"] * right + ["ArrowLeft"] * -right + ["ArrowDown"] * down
    for key in steps + ["ArrowUp"] * -down:
        await tab.page.keyboard.press(key)
