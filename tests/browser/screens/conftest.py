"""`inspect(tab, name)` holds a screen to the rules of access, in both themes and at three sizes."""

import os
from pathlib import Path

import pytest

AXE = Path(__file__).parents[3] / "node_modules/axe-core/axe.min.js"
SCREENSHOTS = os.environ.get("MINEARENA_TEST_SCREENSHOTS")

# Each size with a theme for axe-core to check, if any. A desktop zoomed to 200% is 640 wide.
SIZES = {"desktop": (1280, 800, "light"), "zoomed": (640, 400, None), "phone": (390, 844, "dark")}

SETTLE = """async () => {
    for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
    const finite = (animation) => animation.effect.getTiming().iterations !== Infinity;
    for (const animation of document.getAnimations().filter(finite)) animation.finish();
}"""
VIOLATIONS = """async () => {
    const { violations } = await axe.run({ resultTypes: ["violations"] });
    return violations.flatMap(({ id, nodes }) =>
        nodes.map(({ target, failureSummary }) => `${id} at ${target}: ${failureSummary}`));
}"""
OVERFLOW = "() => document.documentElement.scrollWidth - document.documentElement.clientWidth"


async def show(page, width, height, theme):
    await page.set_viewport_size({"width": width, "height": height})
    await page.emulate_media(color_scheme=theme)
    await page.evaluate(SETTLE)


@pytest.fixture
def inspect():
    if not AXE.is_file():
        pytest.skip("axe-core is not installed: `make lint` installs it, with Node")

    async def inspect_screen(tab, name):
        page, size_before, faults = tab.page, tab.page.viewport_size, []
        await page.locator("main .notice.loading").first.wait_for(state="detached")
        if not await page.evaluate("'axe' in window"):
            await page.evaluate(AXE.read_text())
        for size, (width, height, theme) in SIZES.items():
            await show(page, width, height, theme or "light")
            if (overflow := await page.evaluate(OVERFLOW)) > 0:
                faults.append(f"{name}, {size}: the page scrolls sideways by {overflow} px")
            if theme:
                faults += [f"{name}, {size}: {each}" for each in await page.evaluate(VIOLATIONS)]
            for shown in ("light", "dark") if theme and SCREENSHOTS else ():
                await show(page, width, height, shown)
                await page.screenshot(path=f"{SCREENSHOTS}/{name}-{size}-{shown}.png")
        await show(page, size_before["width"], size_before["height"], "light")
        assert not faults, "\n".join(faults)

    return inspect_screen
