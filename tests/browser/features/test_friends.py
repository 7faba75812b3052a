from playwright.async_api import expect

from tests.browser.tab import PHONE, race_a_script, start_game
from tests.support.accounts import register
from tests.support.people import befriend, moderator_of, say, step

NAME = "<img src=x onerror=a()>"
MARKUP = "<script>a()</script><b>bold</b> &amp;"


def lines(tab):
    return tab.page.get_by_role("log").locator(".said")


def alerts(tab):
    return tab.page.get_by_role("complementary", name="From friends")


async def test_two_players_become_friends_and_a_challenge_finds_one_on_another_page(
    embedded, open_tab
):
    miner = await register(embedded, "Miner")
    friend = await open_tab(f"{embedded.url}/friends", token=miner.token)
    host = await open_tab(f"{embedded.url}/friends", name=NAME, failures=True)
    await host.type_into("Account name", "nobody")
    await host.sees("No account has that name")
    await host.type_into("Account name", " miner")
    await friend.sees(NAME)
    await friend.press("Accept")
    await host.sees("1 of 1 online")
    await friend.page.goto(f"{embedded.url}/leaderboards")

    await host.press("Challenge")
    await host.choose("Beginner")
    await host.confirm("Send challenge")
    await expect(alerts(friend)).to_contain_text(f"{NAME} challenges you")
    await expect(alerts(friend).locator("img")).to_have_count(0)
    await alerts(friend).get_by_role("link", name="Accept").click()
    await expect(host.seat("Miner")).to_be_visible()
    await expect(alerts(friend).get_by_role("listitem")).to_have_count(0)
    assert len(await start_game(embedded, host, friend)) == 10


async def test_a_very_first_request_shows_without_a_reload(embedded, open_tab):
    player, asker = await embedded.guest("Racer"), await embedded.guest("Asker")
    tab = await open_tab(f"{embedded.url}/nowhere", token=player.token, clock=True)
    await tab.page.wait_for_function(
        "() => listLoaded('resource').some(({ name }) => name.endsWith('/api/v1/friends'))"
    )
    await step(asker, "PUT", f"friends/{player.id}")
    await tab.page.clock.fast_forward(30_000)
    await expect(alerts(tab)).to_contain_text("Asker")


async def test_a_friend_who_plays_is_one_click_away(embedded, open_tab):
    racer, _ = await embedded.game()
    fan = await embedded.guest("Fan")
    await befriend(fan, racer)
    tab = await open_tab(f"{embedded.url}/friends", token=fan.token)
    await tab.sees("Playing · Race · Beginner")
    await tab.page.get_by_role("main").get_by_role("link", name="Watch").click()
    await expect(tab.racer("Host")).to_be_visible()
    assert tab.page.url == f"{embedded.url}/r/{racer.room}?watch"


async def test_a_public_room_is_joined_from_the_list_and_markup_stays_text(embedded, open_tab):
    visitor = await open_tab(f"{embedded.url}/watch", name="Visitor")
    host = await open_tab(f"{embedded.url}/new/race", name=NAME)
    await host.type_into("Write a message", MARKUP)
    await expect(lines(host)).to_have_text([MARKUP])
    await host.switch("Public room")
    rooms = visitor.page.get_by_role("region", name="Open rooms")
    await expect(rooms.locator(".name")).to_have_text([NAME])

    await rooms.get_by_role("link", name="Join").click()
    await expect(lines(visitor)).to_have_text([MARKUP])
    await host.type_into("Write a message", MARKUP)
    await expect(lines(visitor)).to_have_text([MARKUP, MARKUP])
    log = visitor.page.get_by_role("log")
    await expect(log.locator(".name")).to_have_text([NAME, NAME])
    await expect(log.locator("img, script, b")).to_have_count(0)


async def test_a_racer_chats_beside_the_board_and_reads_the_spectators_afterwards(
    embedded, open_tab
):
    tab, (rival,), _ = await race_a_script(embedded, open_tab)
    spectator = await embedded.guest("Spectator")
    await say(spectator, f"room:{rival.room}", "tip")
    await rival.send("chat", text="good luck")
    await tab.press("Chat, 1 unread")
    await expect(lines(tab)).to_have_text(["good luck"])
    closed = await tab.board.cells("closed")
    await tab.page.keyboard.type("r f d you too\n")
    await rival.expect("chat", text="r f d you too")
    assert await tab.board.cells("closed") == closed

    await tab.page.keyboard.press("Escape")
    await rival.clear(await embedded.mines(rival.room))
    embedded.clock.advance(rival.snapshot["settings"]["grace_s"] * 1000)
    await tab.press("Chat, 1 unread")
    await expect(lines(tab)).to_have_text(["tip", "good luck", "r f d you too"])


async def test_a_lobby_on_a_phone_counts_the_lines_that_are_out_of_sight(embedded, open_tab):
    (host,) = await embedded.lobby(players=1)
    await say(host, f"room:{host.room}", "earlier")
    tab = await open_tab(f"{embedded.url}/r/{host.room}", name="Visitor", screen=PHONE)
    await expect(lines(tab)).to_have_text(["earlier"])
    await host.send("chat", text="ready?")
    await tab.press("Chat, 1 unread")
    await expect(lines(tab).last).to_be_in_viewport()
    await expect(tab.button("Chat")).to_be_visible()


async def test_a_line_is_reported_and_removed_and_its_author_muted(embedded, open_tab):
    tab = await open_tab(f"{embedded.url}/watch", name="Reader", failures=True)
    pest = await embedded.guest("Pest")
    await say(pest, "lobby", MARKUP)
    await tab.press("Options for Pest")
    await tab.confirm("Report this message")
    await tab.confirm("Send report")
    await tab.sees("A moderator will look at it")
    desk = await open_tab(f"{embedded.url}/mod", token=(await moderator_of(embedded)).token)
    await expect(desk.page.locator("blockquote")).to_have_text(MARKUP)
    await desk.press("Remove message")
    await tab.sees("Nothing has been said yet")

    await say(pest, "lobby", "again")
    await tab.press("Options for Pest")
    await tab.page.get_by_role("button", name="Mute").click()
    await expect(lines(tab)).to_have_count(0)

    await tab.type_into("Write a message", "x" * 501)
    await tab.sees("at most 500 characters")
    await expect(tab.page.get_by_label("Write a message")).to_have_value("x" * 501)


async def test_a_profile_adds_a_friend_whose_refusal_of_a_challenge_is_shown(embedded, open_tab):
    other = await embedded.guest("Other")
    tab = await open_tab(f"{embedded.url}/p/{other.id}")
    await tab.press("Add friend")
    await expect(tab.button("Withdraw friend request")).to_be_focused()
    (asker,) = (await embedded.get("/api/v1/friends", other))["asking"]
    await step(other, "PUT", f"friends/{asker['id']}")
    await tab.page.reload()
    await tab.press("Challenge")
    await tab.confirm("Send challenge")
    await expect(tab.page.locator(".lobby")).to_be_visible()
    await step(other, "DELETE", f"friends/{asker['id']}/challenge")
    await expect(alerts(tab)).to_contain_text("Other declined your challenge")


async def test_a_request_sent_meanwhile_is_announced_until_it_is_closed(embedded, open_tab):
    player, first, second = [await embedded.guest(name) for name in ("Away", "First", "Second")]
    await step(first, "PUT", f"friends/{player.id}")
    tab = await open_tab(embedded.url, token=player.token, screen=PHONE)
    await expect(alerts(tab)).to_contain_text("First")
    await tab.page.reload()
    await alerts(tab).get_by_role("button", name="Close").tap()
    await step(second, "PUT", f"friends/{player.id}")
    await tab.page.reload()
    await expect(alerts(tab)).to_contain_text("Second")
    await alerts(tab).get_by_role("button", name="Accept").tap()
    await tab.sees("You and Second are friends")
    await expect(alerts(tab).get_by_role("listitem")).to_have_count(0)


async def test_a_watchers_line_reaches_a_solo_player_when_the_ranked_game_ends(embedded, open_tab):
    tab = await open_tab(embedded.url, name="Alone")
    await tab.choose("Expert")
    await tab.open_cell((4, 4))
    room = await tab.solo_room_code()
    place = await tab.board.element.bounding_box()
    fan = await open_tab(f"{embedded.url}/r/{room}?watch", name="Fan", screen=PHONE)
    await fan.press("Chat")
    await fan.sees("You are watching.")
    await fan.sees("once they have finished")
    await fan.type_into("Write a message", "go on")
    await expect(lines(fan)).to_have_text(["go on"])
    await expect(tab.button("Chat")).to_be_visible()
    assert await tab.board.element.bounding_box() == place
    await tab.press("Chat")
    await tab.sees("Messages from outside your game show once you have finished.")
    await tab.press("Close")

    await tab.open_cell((await embedded.mines(room))[0])
    await tab.press("Chat, 1 unread")
    await tab.page.keyboard.type("r thanks\n")
    await expect(lines(fan)).to_have_text(["go on", "r thanks"])
    await expect(tab.result).to_be_visible()
