from playwright.async_api import expect

from tests.browser.screens.pages import visit
from tests.support import tournaments
from tests.support.casters import appoint, cast_event

NAMES = ["Corner", "Sweeper", "Chord", "Fifty-fifty", "Island", "Flagless", "Sapper", "Opener"]
BOARD = {"level": "intermediate", "no_guess": True}


async def race_a_while(racers, mines):
    for ahead, racer in enumerate(racers):
        for cell in racer.safe_cells(mines)[: 4 + 3 * ahead]:
            await racer.move("open", *cell)


async def test_appointing_a_caster(embedded, open_tab, inspect):
    event = await tournaments.create(embedded, title="Winter cup", format="knockout")
    early, _ = await event.enter(*NAMES[:2])
    await appoint(event, await tournaments.account(embedded, "Voice of the mines"))
    tab = await open_tab(f"{embedded.url}/t/{event.id}", token=event.organiser.token)
    await inspect(tab, "casters")
    await visit(tab, f"/t/{event.id}/projector")
    await inspect(tab, "casters-projected", ["desktop", "phone"])
    tab = await open_tab(f"{embedded.url}/t/{event.id}", token=early.token)
    await inspect(tab, "casters-asked", ["desktop", "phone"])


async def test_a_casters_odds(embedded, open_tab, inspect):
    event, caster, racers = await cast_event(embedded, *NAMES[:2], settings=BOARD)
    await race_a_while(racers, await event.begin(*racers))
    tab = await open_tab(f"{embedded.url}/r/{racers[0].room}?watch", token=caster.token)
    await expect(tab.page.locator(".live-pane:has(.minefield-mark)")).to_have_count(
        2, timeout=30_000
    )
    await inspect(tab, "casters-odds", ["desktop", "phone"])


async def test_live_games_on_a_projector(embedded, open_tab, inspect):
    cup, seeds = await tournaments.started(
        embedded, *NAMES, title="Winter cup", format="knockout", best_of=3, settings=BOARD
    )
    for place in range(4):
        pair = (seeds[place], seeds[-1 - place])
        await cup.enter_room(pair[0])
        await cup.enter_room(pair[1])
    embedded.skip_countdown()
    for racer in seeds:
        await racer.expect("snapshot", phase="playing")
    for place in range(4):
        await race_a_while(
            (seeds[place], seeds[-1 - place]), await embedded.mines(seeds[place].room)
        )
    tab = await open_tab(f"{embedded.url}/t/{cup.id}/projector")
    await expect(tab.page.locator(".watch-clock")).to_have_count(4)
    await inspect(tab, "games-projected", ["desktop", "phone"])

    heats, racers = await tournaments.started(embedded, *NAMES[:5], format="rounds", settings=BOARD)
    await race_a_while(racers, await heats.begin(*racers, wait_ms=0))
    await visit(tab, f"/t/{heats.id}/projector")
    await expect(tab.page.locator(".watch-clock")).to_have_count(1)
    await inspect(tab, "round-projected", ["desktop"])
