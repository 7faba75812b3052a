import re

from playwright.async_api import expect

from minearena.features.dailies.schedule import ONE_DAY
from tests.browser.tab import PHONE
from tests.support import challenges, dailies, sealed
from tests.support.clubs import join_club, new_club
from tests.support.recaps import attempt, club_race
from tests.support.variants import deduce


def link(tab, name):
    return tab.page.get_by_role("link", name=name)


def boards(tab):
    return tab.page.locator(".pane .racer .name")


async def test_a_cleared_daily_leads_at_once_to_its_review_and_to_the_clubs_race(
    embedded, open_tab
):
    day = dailies.next_noon(embedded)
    ana, ben = [await embedded.player(name) for name in ("Ana", "Ben")]
    club = await new_club(embedded, ana, ben)
    await attempt(ben, 60_000)
    tab = await open_tab(f"{embedded.url}/daily/{day}/beginner/play", token=ana.token)
    await tab.press("Start")
    await tab.board.wait_until_unlocked()
    await tab.clear(await dailies.stored_board(embedded, day))
    race = f"/recap/daily/{day}/beginner?club={club.id}"
    await expect(link(tab, "Watch the race")).to_have_attribute("href", race)

    await link(tab, "Replay and review").click()
    await tab.sees("Where the time went")
    await tab.sees("Others can still play this board")
    await expect(tab.page.locator("a[href^='/practice']")).to_have_count(0)
    await expect(tab.page.get_by_role("button", name="Download")).to_have_count(0)
    await link(tab, "See the result").click()
    await expect(link(tab, "Replay and review")).to_be_visible()

    await tab.page.goto(f"{embedded.url}/daily/{day}")
    await expect(link(tab, "Replay: Beginner")).to_be_visible()
    await expect(link(tab, "Watch the race")).to_have_attribute("href", race)
    await link(tab, "Watch the race").click()
    await expect(boards(tab)).to_have_text(["Ana", "Ben"])
    await expect(link(tab, re.compile("Ana.* is the first to clear the board"))).to_be_visible()
    await tab.page.get_by_label("Whose attempts").select_option(label="You and your friends")
    await expect(boards(tab)).to_have_text(["Ana"])
    await tab.page.go_back()
    await expect(boards(tab)).to_have_text(["Ana", "Ben"])


async def test_on_a_phone_a_lead_change_is_a_link_to_its_moment_and_its_boards(embedded, open_tab):
    day, club, racers = await club_race(embedded)
    path = f"/daily/{day}/intermediate"
    told = await embedded.get(f"/api/v1/recaps{path}/replay", racers[0], club=club.id)
    moment = [one for one in told["moments"] if "overtaken" in one][-1]
    names = [told["players"][moment[key]]["name"] for key in ("seat", "overtaken")]
    address = f"{embedded.url}/recap{path}?club={club.id}&t=0"
    tab = await open_tab(address, token=racers[3].token, screen=PHONE)
    await expect(boards(tab)).to_have_text(["Digger", "Chorder"])
    await tab.sees("They played at different times")

    sentence = re.compile("{}.* takes the lead from .*{}.* at .?0:".format(*names))
    await link(tab, sentence).last.tap()
    for _ in ("tapped", "reloaded"):
        await expect(tab.page.locator(".race-caption")).to_have_text(sentence)
        await expect(tab.page.get_by_label("Position")).to_have_value(str(moment["time_ms"]))
        await expect(tab.page.locator(".pane").first).to_be_in_viewport()
        assert set(await boards(tab).all_inner_texts()) == set(names)
        await expect(tab.page).to_have_url(re.compile(f"t={moment['time_ms']}"))
        await tab.page.goto(tab.page.url)


async def test_in_a_large_club_the_players_can_be_chosen(embedded, open_tab):
    day = dailies.next_noon(embedded)
    racers = [await embedded.player(f"Racer {place}") for place in range(1, 11)]
    club = await new_club(embedded, *racers)
    for number, racer in enumerate(racers):
        await attempt(racer, 500 * number)
    address = f"{embedded.url}/recap/daily/{day}/beginner?club={club.id}"
    tab = await open_tab(address, token=racers[0].token)
    listed = tab.page.locator(".replay-players .name")
    await tab.sees(re.compile("8.* of .*10.* attempts are in this race"))

    await tab.press("Choose players")
    last = tab.page.get_by_role("checkbox", name="Racer 10")
    await expect(last).to_be_disabled()
    await tab.page.get_by_role("checkbox", name="Racer 2").uncheck()
    await tab.type_into("Find a player", " racer 10 ")
    await expect(tab.page.get_by_role("checkbox")).to_have_count(1)
    await last.check()
    await tab.press("Watch these")
    chosen = [f"Racer {place}" for place in (1, 3, 4, 5, 6, 7, 8, 10)]
    await expect(listed).to_have_text(chosen)
    await tab.page.reload()
    await expect(listed).to_have_text(chosen)


async def test_one_who_has_not_cleared_waits_and_is_asked_before_a_challenge_is_spoiled(
    embedded, open_tab
):
    day = dailies.next_noon(embedded)
    ana, ben = [await embedded.player(name) for name in ("Ana", "Ben")]
    club = await new_club(embedded, ana)
    await attempt(ana)
    address = f"{embedded.url}/recap/daily/{day}/beginner?club={club.id}"
    tab = await open_tab(address, token=ben.token, failures=True)
    await tab.sees("it is private and you are not a member")
    await join_club(club, ben)
    await tab.page.reload()
    await tab.sees("only those who have cleared it")

    dailies.go_to(embedded, day + ONE_DAY, 1)
    await challenges.make_link(embedded, ana)
    await tab.page.reload()
    await tab.press("Show the board")
    await expect(boards(tab)).to_have_text(["Ana"])
    await tab.page.goto(address.replace("beginner", "expert"))
    await tab.sees("No attempt to watch")


async def test_a_sealed_race_and_the_variant_of_the_day_play_side_by_side(embedded, open_tab):
    day = dailies.next_noon(embedded)
    ana, ben = [await embedded.player(name) for name in ("Ana", "Ben")]
    club = await new_club(embedded, ana, ben)
    race = await sealed.make_race(ana)
    for player, taking_ms in ((ana, 20_000), (ben, 10_000)):
        await sealed.play_through(player, race, taking_ms)
        await dailies.begin(player, "variant")
        await deduce(player, await embedded.board(player.room))

    tab = await open_tab(f"{embedded.url}/recap/sealed/{race}", token=ana.token)
    await expect(boards(tab)).to_have_text(["Ana", "Ben"])
    await expect(link(tab, re.compile("Ben.* is the first to clear the board"))).to_be_visible()
    await tab.page.goto(f"{embedded.url}/recap/daily/{day}/variant?club={club.id}")
    await expect(boards(tab)).to_have_text(["Ana", "Ben"])
    await expect(tab.page.locator(".rule-card")).to_be_visible()
    await link(tab, "Your replay").click()
    await expect(boards(tab)).to_have_text(["Ana"])
    await expect(tab.page.locator("a[href^='/practice']")).to_have_count(0)


async def test_the_days_text_is_copied_over_plain_http(embedded, open_tab):
    day = dailies.next_noon(embedded)
    ana = await embedded.player("Ana")
    await attempt(ana, 1000)
    await attempt(ana, 1000, "expert", resign=True)
    site = embedded.url.replace("127.0.0.1", "arena.test")
    tab = await open_tab(f"{site}/daily", token=ana.token)
    assert await tab.page.evaluate("navigator.clipboard") is None
    await tab.press("Share your day")
    await tab.press("Copy")
    await tab.sees("Result copied")
    await tab.page.keyboard.press("Escape")

    await tab.page.evaluate("document.body.appendChild(document.createElement('textarea')).focus()")
    await tab.page.keyboard.press("Control+V")
    assert re.fullmatch(
        rf"Minearena dailies, {day}\n"
        r"[🟩🟨⬜]{8} Beginner: [\d.]+ s, 1st of 1\n"
        r"[🟩🟨⬜]{8} Expert: Given up\n"
        rf"http://\S+/daily/{day}",
        await tab.page.locator("body > textarea").input_value(),
    )
