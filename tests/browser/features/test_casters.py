"""Appointing casters, what they and the racers see, and the projector's live games."""

import pytest
from playwright.async_api import expect

from tests.support import tournaments
from tests.support.accounts import register
from tests.support.casters import appoint, cast_event, dismiss

TILES = ".projected-games > [data-room]"
# What is cut off by the screen, or by the card that it is in.
CUT_OFF = """() => [...document.querySelectorAll(
    ".projector :is(.tie, tr, .medal, .card, img, [data-room], .watch-clock, h1, .button)")]
    .filter((part) => {
        const box = part.getBoundingClientRect();
        const holder = part.parentElement.closest(".card, [data-room]") ?? part;
        const frame = holder.getBoundingClientRect();
        return box.height && (box.top < 0 || box.bottom > Math.min(innerHeight, frame.bottom + 1)
            || box.right > Math.min(innerWidth, frame.right + 1));
    }).map((part) => `${part.localName}.${part.className}`)"""
SCROLLS = "() => document.documentElement.scrollHeight > innerHeight"


async def expect_to_fit(page):
    for width, height in ((1920, 1080), (1280, 720)):
        await page.set_viewport_size({"width": width, "height": height})
        assert await page.evaluate(CUT_OFF) == []
        assert not await page.evaluate(SCROLLS)


async def rooms_on_show(page):
    return await page.locator(TILES).evaluate_all("(all) => all.map((tile) => tile.dataset.room)")


async def test_racers_are_told_of_a_caster_before_they_join_or_are_asked_after(embedded, open_tab):
    event, caster = await tournaments.create(embedded), await register(embedded, "Voice")
    (early,) = await event.enter("Early")
    address = f"{embedded.url}/t/{event.id}"
    entered = await open_tab(address, token=early.token)
    organiser = await open_tab(address, token=event.organiser.token, failures=True)
    await organiser.press("Appoint a caster")
    field = organiser.page.get_by_label("Name or profile link")
    await field.fill("Nobody")
    await field.press("Enter")
    await organiser.sees("No account has that name")
    await field.fill(f" {embedded.url}/p/{caster.id}. ")
    await field.press("Enter")
    await organiser.sees("1 player has yet to agree")

    await entered.sees("only if you agree")
    await entered.press("Agree")
    await expect(organiser.page.get_by_text("yet to agree")).to_be_hidden()

    newcomer = await open_tab(address, name="Late")
    entry = newcomer.page.get_by_role("region", name="Your place")
    await expect(entry).to_contain_text("sees every racer’s board live")  # noqa: RUF001
    await newcomer.press("Join")
    await newcomer.sees("You are in")

    voice = await open_tab(address, token=caster.token)
    await voice.sees("You are a caster")
    await voice.press("Step down")
    await voice.page.get_by_role("dialog").get_by_role("button", name="Step down").click()
    await voice.sees("Anyone can join")
    await expect(entry).not_to_contain_text("board live")


async def test_a_caster_sees_odds_until_dismissed_and_a_racer_is_told_why(embedded, open_tab):
    board = {"level": "intermediate", "no_guess": True}
    event, caster, (ann, ben) = await cast_event(embedded, "Ann", "Ben", settings=board)
    await event.begin(ann, ben)
    page = (await open_tab(f"{embedded.url}/r/{ann.room}?watch", token=caster.token)).page
    await expect(page).to_have_url(f"{embedded.url}/tv/room/{ann.room}")
    anns = page.locator(".live-pane", has_text="Ann")
    await expect(anns.locator("[data-kind=safe]").first).to_be_visible()
    odds = f"/api/v1/heats/{ann.snapshot['settings']['fixture']}/odds"
    (racer,) = (await embedded.get(odds, caster, players=ann.id))["racers"]
    await ann.move("open", *racer["chances"]["safe"][0])
    await expect(anns.locator(".click-verdict")).to_contain_text("Proved")
    await expect(page.locator(".live-pane", has_text="Ben")).not_to_contain_text("Proved")

    seated = await open_tab(f"{embedded.url}/r/{ben.room}", token=ben.token)
    await seated.sees("casters can see boards live")

    await dismiss(event, caster)
    await expect(page.locator(".live-pane")).to_have_count(0)


async def test_the_projector_shows_a_caster_no_board(embedded, open_tab):
    event, caster, (ann, ben) = await cast_event(embedded, "Ann", "Ben", format="knockout")
    page = (await open_tab(f"{embedded.url}/t/{event.id}/projector", token=caster.token)).page
    mines = await event.begin(ann, ben, wait_ms=0)
    await expect(page.locator(f"{TILES} .watch-view[data-phase=playing]")).to_contain_text("Final")
    await ann.clear(mines)
    await expect(page.locator(".watch-view[data-phase=finished]")).to_be_visible()
    await expect(page.locator(".podium .place-1")).to_be_visible(timeout=15_000)
    await expect_to_fit(page)

    event = await tournaments.create(embedded, format="rounds")
    await appoint(event, caster)
    racers = await event.enter("Cleo", "Dan")
    await event.do("start")
    await event.begin(*racers, wait_ms=0)
    await page.goto(f"{embedded.url}/t/{event.id}/projector")
    await expect(page.locator(".watch-view[data-phase=playing] canvas").first).to_be_visible()
    await expect(page.locator(".live-pane, .minefield-mark")).to_have_count(0)


@pytest.mark.parametrize("kind", ["arena", "knockout", "rounds"])
async def test_the_projector_fits_and_takes_turns(embedded, open_tab, kind):
    event = await tournaments.create(embedded, title="W" * 60, format=kind)
    racers = await event.enter(*(f"Sweeper of long name {n}" for n in range(32)))
    page = (await open_tab(f"{embedded.url}/t/{event.id}/projector", clock=True)).page
    await expect(page.locator(".way-in-code")).to_contain_text("32 players")
    await expect_to_fit(page)

    await event.attend(*racers)
    await event.do("start")
    await event.reaches("running")
    embedded.clock.advance(5_000)
    await expect(page.locator(f"{TILES} .watch-clock")).to_have_count(1 if kind == "rounds" else 4)
    await expect_to_fit(page)
    if kind == "rounds":
        return

    before = await rooms_on_show(page)
    await page.clock.fast_forward(21_000)
    await expect(page.locator(f"[data-room='{before[-1]}']")).to_have_count(0)
    after = await rooms_on_show(page)
    assert len(set(after)) == 4
    assert len(set(before) & set(after)) == 1
