from tests.browser.screens.pages import covers, visit
from tests.support import sealed
from tests.support.clubs import new_club


@covers("sealed-races", "sealed-race", "sealed-play")
async def test_a_sealed_race(embedded, open_tab, inspect):
    names = ("Sapper", "Chorder", "Flagless", "Racer", "Latecomer")
    host, rival, quitter, viewer, _ = members = [await embedded.player(name) for name in names]
    club = await new_club(embedded, *members)
    race = await sealed.make_race(host, club)
    await sealed.play_through(host, race, 21_000)
    await sealed.play_through(rival, race, 34_000)
    await sealed.give_up(quitter, race)
    await sealed.make_race(viewer, level="expert", minutes=5000)

    tab = await open_tab(f"{embedded.url}/sealed", token=viewer.token)
    await inspect(tab, "sealed-races")
    await visit(tab, f"/s/{race}")
    await inspect(tab, "sealed-invitation")
    await tab.press("Play your attempt")
    await tab.button("Start").wait_for()
    await inspect(tab, "sealed-start")
    await tab.press("Start")
    await tab.racer("Chorder").wait_for()
    await inspect(tab, "sealed-ghosts")
    await tab.clear(await sealed.stored_board(embedded, race, viewer))
    await tab.sees("so far")
    await inspect(tab, "sealed-result")
    await sealed.close(embedded, race, viewer)
    await visit(tab, f"/s/{race}")
    await tab.sees("The winning time")
    await inspect(tab, "sealed-winner")
    await tab.press("Another one")
    await tab.choose("Until…")
    await inspect(tab, "sealed-another")
