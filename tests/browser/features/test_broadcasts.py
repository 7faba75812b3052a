import asyncio
import io
import os
from pathlib import Path

import pytest
from PIL import Image
from playwright.async_api import expect

from tests.browser.tab import PHONE
from tests.support import tournaments
from tests.support.broadcasts import LONG_BREAK_MS, Comeback, lengthen_breaks

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
STREAM = {"viewport": {"width": 1920, "height": 1080}}
FITS = """() => [...document.querySelectorAll(".watch-card")].every((card) => {
    const { left, top, right, bottom } = card.getBoundingClientRect();
    return left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
})"""
# A replay is sped up, but still takes real seconds.
REPLAY_MS = 30_000


async def shoot(tabs, scene):
    if folder := os.environ.get("MINEARENA_TEST_SCREENSHOTS"):
        for name, tab in tabs.items():
            await tab.page.screenshot(path=Path(folder) / f"tv-{scene}-{name}.png")


async def shows(tab, scene, heading=None, score=None):
    page = tab.page
    await expect(page.locator(".tv")).to_have_attribute("data-scene", scene, timeout=REPLAY_MS)
    if heading:
        await expect(page.locator(".tv-event")).to_contain_text(heading)
    if score:
        for name, wins in score.items():
            side = page.locator(".tv-score li", has_text=name)
            await expect(side.locator("b")).to_have_text(str(wins))


async def tells_highlights(name, tab):
    told = tab.page.get_by_role("list", name="Highlights")
    await expect(told.get_by_text("Sapper clears the board")).to_be_visible(timeout=REPLAY_MS)
    await expect(told).to_contain_text("Turning point")
    await shoot({name: tab}, "2-replay")


async def comeback(server, event, winner, loser, wait_ms=0):
    await event.begin(winner, loser, wait_ms=wait_ms)
    return Comeback(server, await server.board(winner.room), winner, loser)


@pytest.mark.timeout(400)
async def test_a_best_of_three_final_from_one_address_to_the_podium(
    embedded, open_tab, monkeypatch
):
    lengthen_breaks(monkeypatch)
    settings = {"level": "intermediate"}
    event = await tournaments.create(
        embedded, title="Winter Cup", format="knockout", best_of=3, settings=settings
    )
    caster = await tournaments.account(embedded, "Commentator")
    appointed = await embedded.http.post(
        f"/api/v1/{event.path}/casters", json={"player": caster.id}, headers=event.organiser.headers
    )
    assert appointed.is_success
    sapper, chorder = await event.enter("Sapper", "Chorder")
    address = f"{embedded.url}/tv/t/{event.id}"
    public = {
        "desktop": await open_tab(address, screen=DESKTOP),
        "phone": await open_tab(address, screen=PHONE),
        # Even in a caster's own browser.
        "stream": await open_tab(f"{address}?stream&dark", screen=STREAM, token=caster.token),
    }
    # A request for odds may cross the end of its game.
    as_caster = {"token": caster.token, "failures": True}
    casting = {
        "caster-desktop": await open_tab(address, screen=DESKTOP, **as_caster),
        "caster-phone": await open_tab(address, screen=PHONE, **as_caster),
        "caster-stream": await open_tab(f"{address}?stream&caster", screen=STREAM, **as_caster),
    }
    tabs = public | casting
    streams = [tabs["stream"], tabs["caster-stream"]]
    for tab in tabs.values():
        await tab.sees("2 players have entered")
        await expect(tab.page.get_by_role("timer")).to_contain_text(":")
    await expect(tabs["stream"].page.locator("html")).to_have_attribute("data-theme", "dark")
    await shoot(tabs, "0-before")
    await event.do("start")
    score = {"Sapper": 0, "Chorder": 0}

    games = [("Sapper", sapper, chorder), ("Chorder", chorder, sapper), ("Sapper", sapper, chorder)]
    for number, (name, winner, loser) in enumerate(games, start=1):
        heading = f"Final, game {number} of 3"
        race = await comeback(embedded, event, winner, loser, LONG_BREAK_MS if number > 1 else 0)
        await race.first_half()
        for tab in tabs.values():
            await shows(tab, "live", heading, score)
            await expect(tab.page.get_by_role("heading", level=1)).to_have_text("Winter Cup")
        for tab in public.values():
            await expect(tab.page.locator(".race-map")).to_be_visible()
            await expect(tab.page.locator(".live-pane")).to_have_count(0)
        for tab in casting.values():
            await expect(tab.page.locator(".live-pane")).to_have_count(2)
        for tab in streams:
            assert await tab.page.evaluate(FITS)
            await expect(tab.page.locator("a:visible, button:visible")).to_have_count(0)
        if number == 2:
            await shoot(tabs, "1-live")
        await race.second_half()
        await event.counted(winner, loser)
        score[name] += 1
        if number < 3:
            for tab in tabs.values():
                await shows(tab, "replay", heading, score)
                await expect(tab.page.locator(".tv-boards .live-pane")).to_have_count(2)
        if number == 1:
            await asyncio.gather(*(tells_highlights(*named) for named in tabs.items()))
            for tab in streams:
                assert await tab.page.evaluate(FITS)

    for tab in tabs.values():
        podium = tab.page.get_by_role("list", name="Podium")
        await expect(podium.locator(".name")).to_have_text(["Sapper", "Chorder"], timeout=REPLAY_MS)
        assert tab.page.url.startswith(address)
    await shoot(tabs, "3-podium")


async def test_a_transparent_stream_follows_a_series_through_a_restart(embedded, open_tab):
    first, second = players = await embedded.lobby(level="beginner", best_of=3)
    address = f"{embedded.url}/tv/room/{first.room}?stream&transparent&dark"
    tab = await open_tab(address, screen=STREAM, failures=True)
    await shows(tab, "live", "Game 1 of 3")
    picture = Image.open(io.BytesIO(await tab.page.screenshot(omit_background=True)))
    alpha = picture.convert("RGBA").getchannel("A")
    assert (alpha.getpixel((2, 2)), alpha.getpixel((600, 540))) == (0, 255)
    await embedded.start_game(players)
    await Comeback(embedded, await embedded.board(first.room), first, second).play()
    await shows(tab, "replay", "Game 1 of 3")

    await embedded.restart()
    for player in players:
        await player.rejoin()
    await embedded.start_game(players)
    await shows(tab, "live", "Game 2 of 3")
    await expect(tab.page.locator(".tv-score b")).to_have_text(["1", "0"])


async def test_a_viewer_chooses_another_game_and_keeps_it_over_a_reload(embedded, open_tab):
    names = ("Top", "Second", "Third", "Fourth")
    event, (top, second, third, fourth) = await tournaments.started(
        embedded, *names, format="knockout"
    )
    await event.attend(top, second, third, fourth)
    for player in (top, fourth, second, third):
        await player.join((await player.expect("pairing"))["room"])
    for player in (top, second):
        await player.expect("snapshot", phase="countdown")
    embedded.skip_countdown()
    tab = await open_tab(f"{embedded.url}/tv/t/{event.id}")
    runners = tab.page.locator(".runners")
    await shows(tab, "live", "Semi-final")
    await expect(runners).to_contain_text("Top")
    await tab.page.get_by_role("button", name="Second").click()
    await expect(runners).to_contain_text("Second")
    await shoot({"desktop": tab}, "choice")
    await tab.page.reload()
    await expect(runners).to_contain_text("Second")
    await tab.page.get_by_role("button", name="Top game").click()
    await expect(runners).to_contain_text("Top")

    await tab.press("Stream this")
    await tab.switch("Transparent background")
    shown = tab.page.get_by_label("Address for streaming")
    await expect(shown).to_have_value(f"{embedded.url}/tv/t/{event.id}?stream&transparent")
    await expect(tab.page.get_by_role("switch")).to_have_count(2)
    await shoot({"desktop": tab}, "dialog")


async def test_a_players_address_goes_from_one_room_to_the_next(embedded, open_tab):
    player, rival = [await embedded.player(name) for name in ("Sapper", "Chorder")]
    tab = await open_tab(f"{embedded.url}/p/{player.id}")
    await tab.page.get_by_role("link", name="Broadcast").click()
    await tab.sees("No game to watch just now")
    for _ in range(2):
        await player.create("race", level="beginner", public=True)
        await rival.join(player.room)
        await embedded.start_game([player, rival])
        await shows(tab, "live", "Following Sapper")
        await expect(tab.page.locator(".watch-view")).to_have_attribute("data-game", player.game)
        await Comeback(embedded, await embedded.board(player.room), player, rival).play()
        await shows(tab, "replay")
    await tab.press("Pause the replay")
    await expect(tab.button("Resume the replay")).to_be_visible()


async def test_a_spectator_of_a_tournaments_room_goes_on_to_the_next_game(embedded, open_tab):
    event, (one, other) = await tournaments.started(
        embedded, "One", "Other", format="knockout", best_of=3, public=False
    )
    race = await comeback(embedded, event, one, other)
    tab = await open_tab(f"{embedded.url}/r/{one.room}?watch", screen=PHONE)
    await shows(tab, "live", "Final, game 1 of 3")
    await race.play()
    await event.counted(one, other)
    await event.begin(one, other)
    await shows(tab, "live", "Final, game 2 of 3", {"One": 1, "Other": 0})
    assert event.id not in await tab.page.content()
