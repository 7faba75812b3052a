import re

from playwright.async_api import expect

from minearena.features.dailies.schedule import ONE_DAY, day_at
from tests.browser.tab import PHONE
from tests.support import dailies
from tests.support.accounts import register
from tests.support.clubs import new_club, remove_member
from tests.support.leagues import (
    first_of_next_month,
    league,
    next_month,
    play,
    recount,
    seasoned_club,
)
from tests.support.people import step

FRIENDS = ["Ben", "Cyd", "Dee", "Eve", "Fay"]


def link(tab, name):
    return tab.page.get_by_role("main").get_by_role("link", name=name, exact=True)


def region(tab, name):
    return tab.page.get_by_role("region", name=name, exact=True)


async def begin(tab):
    await link(tab, "Play: Beginner").click()
    await tab.press("Start")
    await tab.board.wait_until_unlocked()


async def finish(server, tab, day):
    """And goes back to the club's page."""
    await tab.clear(await dailies.stored_board(server, day))
    await expect(tab.result).to_be_visible()
    await tab.page.go_back()


async def play_in_turn(server, tabs):
    """Each takes a minute longer than the one before."""
    for minutes, tab in enumerate(tabs, start=1):
        await begin(tab)
        server.clock.advance(minutes * dailies.MINUTE_MS)
        await finish(server, tab, day_at(server.clock.now()))


async def expect_recount(server, tab, names, month):
    """The table on the screen is the one that the stored games give. Gives its points."""
    counted = await recount(server, list(names), month)
    lines = sorted((rank, id, points) for id, (rank, points) in counted.items())
    rows = tab.page.get_by_role("table", name="League table").locator("tbody tr")
    await expect(rows.locator(".name")).to_have_text([names[id] for _, id, _ in lines])
    await expect(rows.locator(".rank")).to_have_text([str(rank) for rank, _, _ in lines])
    await expect(rows.locator(".points")).to_have_text([str(points) for _, _, points in lines])
    return {names[id]: points for _, id, points in lines}


async def test_six_friends_go_from_one_link_to_a_champion(embedded, open_tab):
    month = next_month(embedded)
    following = first_of_next_month(month)
    dailies.go_to(embedded, following - 2 * ONE_DAY, 12)
    club = await new_club(embedded, owner="Ada")
    ada = await open_tab(f"{embedded.url}/{club.path}", token=club.owner.token)
    invitation = await region(ada, "Bring your friends").get_by_role("textbox").input_value()
    friends = []
    for name in FRIENDS:
        tab = await open_tab(invitation, **({"screen": PHONE} if name == "Fay" else {}))
        await tab.type_into("Your name", name)
        await expect(link(tab, "Play: Beginner")).to_be_visible()
        friends.append(tab)
    ben, cyd, dee, eve, fay = friends
    members = (await step(club.owner, "GET", f"{club.path}/members"))["members"]
    names = {member["player"]["id"]: member["player"]["name"] for member in members}
    await ada.sees("6 members have not played yet")

    await play_in_turn(embedded, [ada, ben, cyd, dee, eve, fay])
    await ada.sees("Everyone has played today.")
    await expect(link(fay, "Watch the race: Beginner")).to_be_visible()
    await fay.sees("6th of 6")

    dailies.go_to(embedded, following - ONE_DAY, 12)
    for tab in (ada, *friends):
        await tab.page.reload()
    await play_in_turn(embedded, [ben, eve, dee, ada])
    dailies.go_to(embedded, following, -1, 55)
    await begin(cyd)
    await ada.page.goto(f"{embedded.url}/{club.path}/league?month={month:%Y-%m}")
    dailies.go_to(embedded, following, 0, 5)
    await finish(embedded, cyd, following - ONE_DAY)
    await ada.sees("The last attempts close at 00:30 UTC.")
    await ada.sees("The first champion will be")

    dailies.go_to(embedded, following, 0, 31)
    await fay.page.reload()
    await fay.sees("Nobody has a point yet this month.")
    await expect(fay.page.locator(".champions .name")).to_have_text(["Ben"])
    await play_in_turn(embedded, [fay, cyd])
    await ada.sees("This month is finished.")
    points = await expect_recount(embedded, ada, names, month)
    assert points == {"Ben": 10, "Ada": 8, "Dee": 6, "Eve": 6, "Cyd": 5, "Fay": 1}
    await expect(region(ada, "Champions").locator(".name")).to_have_text(["Ben"])
    await link(ada, "Later month").click()
    assert await expect_recount(embedded, ada, names, following) == {"Fay": 2, "Cyd": 1}
    await ada.page.go_back()
    await expect_recount(embedded, ada, names, month)

    await region(ada, "Champions").get_by_role("link", name="Ben").click()
    await expect(region(ada, "Leagues won")).to_contain_text(club.name)
    await fay.page.goto(embedded.url)
    await expect(region(fay, "Your club")).to_contain_text(re.compile("Today you are .?1st.? of 2"))


async def test_an_admin_changes_the_rules_and_a_members_page_follows(embedded, open_tab):
    club, (chorder, *_) = await seasoned_club(embedded)
    address = f"{embedded.url}/{club.path}/league"
    admin = await open_tab(address, token=club.owner.token, failures=True)
    member = await open_tab(address, token=chorder.token, screen=PHONE)
    await member.sees("There is no handicap")
    await expect(member.button("Change the rules")).to_have_count(0)
    await admin.press("Change the rules")
    for board in ("Beginner", "Intermediate", "Expert", "Variant"):
        await admin.page.get_by_role("switch", name=board, exact=True).click()
    await admin.press("Save the rules")
    await admin.sees("Choose at least one board")
    for label in ("Expert", "Weekends count", "Handicap"):
        await admin.switch(label)
    await admin.type_into("Worst days dropped", "3")
    await member.sees("There is a handicap")
    table = await league(club)
    assert table["rules"] == {
        "boards": ["expert"],
        "weekends": False,
        "dropped_days": 3,
        "handicap": True,
    }
    shown = member.page.get_by_role("table").locator("td.points")
    await expect(shown).to_have_text([str(line["points"]) for line in table["standings"]])


async def test_the_page_follows_the_members_until_the_viewer_is_removed(embedded, open_tab):
    next_month(embedded)
    ben = await register(embedded, "Ben")
    club = await new_club(embedded, ben, owner="Ada")
    tab = await open_tab(f"{embedded.url}/{club.path}", token=ben.token, failures=True)
    draft = region(tab, "Chat").get_by_role("textbox")
    await draft.fill("Half a thought")
    await play(club.owner, 20)
    await tab.sees("1 member has not played yet")
    await expect(draft).to_have_value("Half a thought")
    await expect(tab.page.get_by_text("Watch the race")).to_have_count(0)
    await remove_member(club, ben)
    await tab.sees("There is no such club")
    await expect(tab.page.get_by_text("Ada")).to_have_count(0)
