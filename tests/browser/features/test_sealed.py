import re

from playwright.async_api import expect

from tests.browser.tab import PHONE
from tests.support.clubs import new_club, remove_member
from tests.support.dailies import MINUTE_MS
from tests.support.sealed import begin, close, give_up, make_race, page, play_through, stored_board


def names(tab):
    return tab.page.get_by_role("table", name="Results").locator("tbody .name")


def race_of(tab):
    return tab.page.url.partition("/s/")[2][:12]


async def test_a_newcomer_makes_a_race_and_another_wins_it_from_the_link(embedded, open_tab):
    host = await open_tab(f"{embedded.url}/sealed")
    await host.sees("No races yet")
    await host.choose("1 hour")
    await host.page.get_by_label("Your name").fill("Host")
    await host.button("Seal the board").dblclick()
    await expect(host.page.get_by_role("heading", level=1)).to_contain_text("Host")
    await expect(host.page.get_by_role("timer")).to_have_text(re.compile("59|1.* h"))
    await host.sees("Nobody has played yet.")
    race = race_of(host)
    await expect(host.page.get_by_label("Link to the race")).to_have_value(re.compile(f"{race}$"))
    await play_through(await embedded.player("Early"), race, 20 * MINUTE_MS)
    await expect(names(host)).to_have_text(["Early"])

    friend = await open_tab(f"{embedded.url}/s/{race}.", screen=PHONE)
    await friend.page.get_by_label("Your name").fill("Friend")
    await friend.press("Play your attempt")
    await friend.press("Start")
    await expect(friend.racer("Early")).to_contain_text("ahead")
    await expect(host.page.get_by_role("region", name="Playing now")).to_contain_text("Friend")
    await friend.page.go_back()
    await friend.page.get_by_role("link", name="Go back to the board").click()
    await friend.page.reload()
    await friend.board.wait_until_unlocked()
    embedded.clock.advance(MINUTE_MS)
    await friend.clear(await stored_board(embedded, race))
    await friend.sees(re.compile("You are number .?1.? of .?2.? so far"))
    await friend.page.reload()
    await friend.sees("You cleared it in")
    for link, shown in [("Watch the race", "Early"), ("Review your game", "Friend")]:
        await friend.page.get_by_role("link", name=link).click()
        await expect(friend.button("Play").or_(friend.button("Pause"))).to_be_visible()
        await expect(friend.page.get_by_role("main")).to_contain_text(shown)
        await friend.page.go_back()
    await expect(names(host)).to_have_text(["Friend", "Early"])
    await expect(host.page.locator("main a[href^='/g/'], main a[href^='/recap/']")).to_have_count(0)

    await close(embedded, race)
    await host.page.reload()
    await host.sees(re.compile("Friend.* won"))
    await expect(host.page.locator("table a[href$='/replay']")).to_have_count(2)
    await host.press("Another one")
    await host.confirm("Seal the board")
    await host.sees("Nobody has played yet.")
    assert (await page(embedded, race_of(host)))["settings"]["level"] == "beginner"
    await host.page.get_by_role("link", name="All your races").click()
    await expect(host.page.locator(".sealed-list li")).to_have_text(
        [re.compile("To play"), re.compile("Won by .?Friend")]
    )


async def test_the_bars_and_gaps_follow_the_recorded_pace(embedded, open_tab):
    steady, quitter = await embedded.player("Steady"), await embedded.player("Quitter")
    race = await make_race(steady, level="intermediate")
    await begin(steady, race)
    given = len(steady.cells)
    for cell in steady.safe_cells(await embedded.mines(steady.room)):
        embedded.clock.advance(MINUTE_MS)
        await steady.move("open", *cell)
    await steady.expect("result")
    await give_up(quitter, race)
    (ghost,) = (await embedded.get(f"/api/v1/sealed/{race}/ghosts", quitter))["ghosts"]
    fourth_s = ghost["splits_s"][3]

    tab = await open_tab(f"{embedded.url}/s/{race}/play", name="Late")
    await tab.press("Start")
    await expect(tab.racer("Quitter")).to_contain_text("Resigned")
    embedded.clock.advance(1000 * fourth_s)
    await tab.page.reload()
    await tab.sees(re.compile("1.? player is ahead of you"))
    gap = await tab.racer("Steady").locator(".racer-tags").inner_text()
    assert 0 <= int(re.search(r"\d+", gap)[0]) - fourth_s < 60
    opened = await tab.racer("Steady").locator("progress").evaluate("bar => bar.value")
    assert given + 0.4 * (216 - given) - 1 <= opened < 216


async def test_a_deadline_in_the_past_is_refused_and_the_form_keeps_its_choices(embedded, open_tab):
    tab = await open_tab(f"{embedded.url}/sealed", name="Host", failures=True)
    await tab.choose("Expert")
    await tab.choose("Until…")
    await tab.page.get_by_label("Deadline, in your own time zone").fill("2020-01-01T10:00")
    await tab.press("Seal the board")
    await tab.sees("The deadline is in the past.")
    await tab.choose("1 week")
    await tab.press("Seal the board")
    await tab.sees("Expert")
    await expect(tab.page.get_by_role("timer")).to_contain_text("7")
    await tab.press("Call off the race")
    await tab.confirm("Call off the race")
    await tab.sees("No races yet")


async def test_an_open_page_shows_the_winner_when_the_deadline_comes(embedded, open_tab):
    host = await embedded.player("Host")
    race = await make_race(host, minutes=10)
    await play_through(host, race)
    tab = await open_tab(f"{embedded.url}/s/{race}", name="Viewer", clock=True)
    await expect(names(tab)).to_have_text(["Host"])
    await tab.page.get_by_text("Live").wait_for()
    await close(embedded, race)
    await tab.page.clock.fast_forward(10 * MINUTE_MS)
    await tab.sees(re.compile("Host.* won"))
    await expect(tab.page.locator("table a[href$='/replay']")).to_have_count(1)


async def test_a_member_makes_a_clubs_race_and_loses_its_page_when_removed(embedded, open_tab):
    member = await embedded.guest("Member")
    club = await new_club(embedded, member)
    tab = await open_tab(f"{embedded.url}/sealed?club={club.id}", token=member.token, failures=True)
    await tab.press("Seal the board")
    await expect(tab.page.get_by_role("region", name="Yet to play")).to_contain_text("Owner")
    await remove_member(club, member)
    await tab.sees("There is no such sealed race")
    await expect(tab.page.get_by_role("main")).not_to_contain_text(club.name)
