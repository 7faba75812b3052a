"""Plays the scene that the manual's page on sealed races shows."""

from tests.browser.pictures.conftest import LAPTOP
from tests.browser.pictures.test_games import play
from tests.support import sealed
from tests.support.simple_solver import reasoned_moves


async def test_an_attempt_at_a_sealed_race(embedded, open_tab, take):
    rivals = [await embedded.player(name) for name in ("Sapper", "Chorder", "Flagless")]
    race = await sealed.make_race(rivals[0], level="intermediate")
    moves = list(reasoned_moves(await sealed.stored_board(embedded, race)))
    for rival, pause_ms in zip(rivals, (350, 500, 800), strict=True):
        await sealed.begin(rival, race)
        await play(embedded, rival, moves, pause_ms)
        await rival.expect("result")
    racer = await embedded.player("Racer")
    await sealed.begin(racer, race)
    await play(embedded, racer, moves[: len(moves) // 2], 400)
    tab = await open_tab(f"{embedded.url}/s/{race}/play", token=racer.token, screen=LAPTOP)
    await tab.sees("s behind")
    await take(tab, "sealed")
