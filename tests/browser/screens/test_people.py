from playwright.async_api import expect

from tests.browser.screens.pages import covers, visit
from tests.support import challenges, moderation, people
from tests.support.accounts import PASSWORD


@covers("account")
async def test_an_account(embedded, open_tab, inspect):
    tab = await open_tab(f"{embedded.url}/account", name="Racer", failures=True)
    await inspect(tab, "guest-account")
    for view in ("login", "recover", "register"):
        await visit(tab, f"/{view}")
        await inspect(tab, view)
    await tab.page.locator("[autocomplete=username]").fill("Racer")
    await tab.type_into("Password", PASSWORD)
    await tab.sees("I have saved them")
    await inspect(tab, "recovery-codes")
    await tab.press("I have saved them")
    await expect(tab.button("Delete…")).to_be_visible()
    await inspect(tab, "account")
    await tab.press("Delete…")
    await inspect(tab, "delete-account")


@covers("friends", "watch")
async def test_friends_and_games_to_watch(embedded, open_tab, inspect):
    player = await embedded.guest("Racer")
    racers = await embedded.game(public=True)
    await embedded.lobby("shared", 1, public=True)
    await people.befriend(player, racers[0])
    await people.step(racers[1], "PUT", f"friends/{player.id}")
    await people.say(racers[1], "lobby", "Anyone for Expert?")
    tab = await open_tab(f"{embedded.url}/friends", token=player.token)
    await tab.sees("Playing · Race")
    await inspect(tab, "friends")
    await visit(tab, "/watch")
    await tab.sees("Anyone for Expert?")
    await inspect(tab, "watch")
    await visit(tab, f"/p/{racers[0].id}")
    await tab.press("Challenge")
    await expect(tab.button("Send challenge")).to_be_visible()
    await inspect(tab, "challenge-a-friend")


@covers("moderation")
async def test_reports_and_the_moderators_desk(embedded, open_tab, inspect):
    suspect, _ = await challenges.cleared_solo(embedded, "Suspect")
    warden = await moderation.moderator(embedded)
    tab = await open_tab(f"{embedded.url}/g/{suspect.game}", token=warden.token)
    await tab.press("Report this game")
    await tab.page.get_by_label("What should they know?").fill("No click took any time.")
    await inspect(tab, "report")
    await tab.confirm("Send report")
    await tab.sees("A moderator will look at it")
    await visit(tab, "/mod")
    await tab.sees("No click took any time.")
    await inspect(tab, "desk")
    await tab.press("Ban")
    await inspect(tab, "ban")
