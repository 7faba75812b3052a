"""Waiting for a duel on other pages, and choosing someone who waits."""

import re

import pytest
from playwright.async_api import expect

from minearena.features.matchmaking.waiter import BOT_OFFER_AFTER_MS
from minearena.rooms.attendance import NO_SHOW_MS
from tests.browser.tab import PHONE
from tests.support import duels
from tests.support.player import eventually

A_ROOM = re.compile(r"/r/\w{6}$")
SET_HIDDEN = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def sign_of(tab):
    return tab.page.get_by_role("banner").get_by_role("link", name="Finding an opponent")


def offer_of(tab, name, level):
    return tab.page.get_by_role("button", name=re.compile(f"Play .?{name}.?: ?{level}"))


async def until_waiting(server, *expected):
    """Each is one player's levels."""

    async def is_so():
        waiting = (await server.get("/api/v1/queue"))["waiting"]
        return [[at["level"] for at in each["levels"]] for each in waiting] == list(expected)

    await eventually(is_so)


async def waiting_at_home(server, open_tab, **options):
    tab = await open_tab(f"{server.url}/quick/beginner", name="Racer", **options)
    await tab.sees("Only you are waiting")
    await tab.page.get_by_role("link", name="Play solo while you wait").click()
    await expect(sign_of(tab)).to_be_visible()
    return tab


async def board_box(tab):
    return await tab.page.locator(".minefield").bounding_box()


@pytest.mark.parametrize("options", [{}, {"screen": PHONE}], ids=["desktop", "phone"])
async def test_a_newcomer_sees_someone_arrive_and_one_click_starts_their_duel(
    embedded, open_tab, options
):
    tab = await open_tab(embedded.url, **options)
    await tab.sees("How to play")
    before = await board_box(tab)
    waiter = await embedded.player("Waiter")
    await waiter.send("queue", level="expert", also=["beginner"])
    offer = offer_of(tab, "Waiter", "Beginner")
    await expect(offer).to_contain_text("1500?")
    await expect(offer).to_be_in_viewport()
    assert await board_box(tab) == before
    assert await tab.page.context.cookies() == []
    await offer.dblclick()
    await expect(tab.page.locator(".countdown")).to_be_visible()
    assert (await waiter.expect("snapshot"))["settings"]["level"] == "beginner"
    await duels.start(embedded, [waiter])
    await tab.board.wait_until_unlocked()


async def test_one_who_comes_too_late_is_told_and_waits_on(embedded, open_tab):
    waiter = await embedded.player("Waiter")
    await duels.queue(waiter, "expert")
    tab = await waiting_at_home(embedded, open_tab)
    await tab.sees("You are waiting at")
    await tab.page.evaluate(SET_HIDDEN, True)  # So that its list stays as it is.
    await waiter.send("leave")
    await until_waiting(embedded, ["beginner"])
    await offer_of(tab, "Waiter", "Expert").click()
    await tab.sees("has just found another rival, or stopped waiting")
    await tab.page.evaluate(SET_HIDDEN, False)
    await expect(offer_of(tab, "Waiter", "Expert")).to_be_hidden()
    await expect(sign_of(tab)).to_be_visible()
    await until_waiting(embedded, ["beginner"])


async def test_a_search_at_two_levels_outlives_reload_and_back_until_it_is_cancelled(
    embedded, open_tab
):
    tab = await open_tab(f"{embedded.url}/quick")
    await tab.sees("Nobody is waiting just now")
    await tab.page.get_by_role("link", name="Beginner").click()
    await tab.press("Expert")
    await expect(tab.page).to_have_url(f"{embedded.url}/quick/beginner-expert")
    await tab.page.reload()
    await tab.page.get_by_role("link", name="Play solo while you wait").click()
    await tab.page.reload()
    await expect(sign_of(tab)).to_be_visible()
    await tab.page.go_back()
    await tab.sees("Only you are waiting")
    await until_waiting(embedded, ["beginner", "expert"])
    await tab.page.go_forward()
    await expect(sign_of(tab)).to_be_visible()
    before = await board_box(tab)
    await tab.press("Leave the queue")
    await until_waiting(embedded)
    assert await board_box(tab) == before
    await tab.page.go_back()
    await expect(tab.page).to_have_url(f"{embedded.url}/quick")
    await tab.page.reload()
    await tab.sees("Nobody is waiting just now")
    await expect(sign_of(tab)).to_be_hidden()


async def test_a_solo_player_is_warned_taken_to_the_duel_and_finds_their_board_again(
    embedded, open_tab
):
    tab, rival = await waiting_at_home(embedded, open_tab), await embedded.player("Rival")
    await tab.open_cell((4, 4))
    solo_room = await tab.solo_room_code()
    opened = await tab.board.cells(*range(9))
    await duels.queue(rival)
    await tab.sees("The duel opens in")
    await expect(tab.page).to_have_url(A_ROOM)
    await expect(tab.page.locator(".countdown")).to_be_visible()
    box = await board_box(tab)
    await tab.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    await duels.start(embedded, [rival])
    await tab.board.wait_until_unlocked()
    await rival.send("resign")
    result = await rival.expect("result")
    assert [standing["clicks"]["left"] for standing in result["standings"]] == [0, 0]
    await tab.page.get_by_role("link", name="Back to your solo game").click()
    await expect(sign_of(tab)).to_be_hidden()
    await tab.board.wait_until(lambda faces: faces[4][4] != "closed")
    assert await tab.board.cells(*range(9)) == opened
    await tab.clear(await embedded.board(solo_room))
    await expect(tab.result).to_be_visible()


async def test_a_rival_who_is_being_called_is_shown_as_on_the_way(embedded, open_tab):
    waiter = await embedded.player("Waiter")
    await waiter.send("queue", level="beginner", join=False)
    tab = await open_tab(f"{embedded.url}/quick")
    await offer_of(tab, "Waiter", "Beginner").click()
    await expect(tab.page.locator(".versus .chip:visible")).to_have_text("On the way")


async def test_declining_calls_the_duel_off_at_once_and_keeps_the_solo_game(embedded, open_tab):
    tab, rival = await waiting_at_home(embedded, open_tab), await embedded.player("Rival")
    await duels.queue(rival)
    await tab.press("Decline")
    await rival.expect("left", reason="aborted")
    await tab.open_cell((4, 4))
    await expect(tab.page).to_have_title("Minearena")
    await until_waiting(embedded)


async def test_a_reload_during_the_call_still_leads_to_the_duel_and_back_if_it_is_off(
    embedded, open_tab
):
    tab, rival = await waiting_at_home(embedded, open_tab), await embedded.player("Rival")
    await duels.queue(rival)
    await tab.sees("The duel opens in")
    await tab.page.reload()
    await rival.expect("snapshot", phase="countdown")
    await rival.send("leave")
    await tab.sees("called off, unrated")
    await expect(tab.page).to_have_url(f"{embedded.url}/")
    await until_waiting(embedded, ["beginner"])


async def test_a_hidden_tab_joins_when_it_is_shown_in_time(embedded, open_tab):
    tab, rival = await waiting_at_home(embedded, open_tab), await embedded.player("Rival")
    await tab.page.evaluate(SET_HIDDEN, True)
    await duels.queue(rival)
    await expect(tab.page).to_have_title("Opponent found · Minearena")
    await tab.page.evaluate(SET_HIDDEN, False)
    await rival.expect("snapshot", phase="countdown")


async def test_a_forgotten_tab_misses_one_duel_unrated_and_waits_no_more(embedded, open_tab):
    tab, rival = await waiting_at_home(embedded, open_tab), await embedded.player("Rival")
    await tab.page.evaluate(SET_HIDDEN, True)
    await duels.queue(rival)
    await rival.expect("snapshot", phase="lobby")
    await expect(tab.page).to_have_title("Opponent found · Minearena")
    await tab.page.evaluate(f"{{ const now = Date.now; Date.now = () => now() + {NO_SHOW_MS}; }}")
    embedded.clock.advance(NO_SHOW_MS)
    await rival.expect("left", reason="aborted")
    await expect(tab.page).to_have_title("Minearena")
    await tab.page.evaluate(SET_HIDDEN, False)
    await tab.sees("your search has stopped")
    assert (await duels.queue(rival))["waiting"] == 1


async def test_a_tab_that_is_hidden_for_long_gives_up_its_place_until_it_is_shown(
    embedded, open_tab
):
    tab = await waiting_at_home(embedded, open_tab, clock=True)
    await tab.page.evaluate(SET_HIDDEN, True)
    await tab.page.clock.fast_forward("10:01")
    await until_waiting(embedded)
    await tab.page.evaluate(SET_HIDDEN, False)
    await until_waiting(embedded, ["beginner"])


async def test_a_second_tab_shows_the_search_without_doubling_it(embedded, open_tab):
    first = await waiting_at_home(embedded, open_tab)
    second = await open_tab(embedded.url, beside=first)
    await second.sees("You are waiting at")
    await expect(offer_of(second, "Racer", "Beginner")).to_be_hidden()
    await second.page.goto(f"{embedded.url}/quick/expert")
    await first.sees("it moved to another tab")
    await expect(sign_of(first)).to_be_hidden()
    await until_waiting(embedded, ["expert"])


async def test_a_game_that_cannot_wait_ends_the_search(embedded, open_tab):
    tab = await waiting_at_home(embedded, open_tab)
    await tab.page.get_by_role("main").get_by_role("link", name="Race a friend").click()
    await tab.sees("You have left the queue")
    await until_waiting(embedded)


async def test_the_search_outlives_a_restart_and_offers_a_bot_after_a_while(embedded, open_tab):
    tab = await waiting_at_home(embedded, open_tab, failures=True)
    await embedded.restart()
    await until_waiting(embedded, ["beginner"])

    async def is_offered():
        embedded.clock.advance(BOT_OFFER_AFTER_MS)
        return await tab.page.get_by_text("You could race a bot").is_visible()

    await eventually(is_offered)


async def test_a_search_does_not_pass_to_the_next_person_at_the_browser(embedded, open_tab):
    tab = await waiting_at_home(embedded, open_tab)
    await tab.page.context.clear_cookies()
    await tab.page.reload()
    await tab.page.wait_for_function("() => sessionStorage['minearena.search'] === 'null'")
    await until_waiting(embedded)
    assert await tab.page.context.cookies() == []
