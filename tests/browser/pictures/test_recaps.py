"""Plays the scene that the manual shows of attempts side by side."""

from tests.browser.pictures.test_games import play
from tests.support import dailies
from tests.support.clubs import new_club
from tests.support.simple_solver import reasoned_moves

LAPTOP = {"viewport": {"width": 1100, "height": 760}}
# The pause before each move, in each third of the board.
RHYTHMS = {
    "Sapper": (150, 500, 700),
    "Chorder": (600, 350, 100),
    "Flagless": (400, 200, 800),
    "Digger": (600, 600, 500),
}


async def test_a_clubs_attempts_side_by_side(embedded, open_tab, take):
    day = dailies.next_noon(embedded)
    racers = [await embedded.player(name) for name in RHYTHMS]
    club = await new_club(embedded, *racers)
    for racer, pauses_ms in zip(racers, RHYTHMS.values(), strict=True):
        await dailies.begin(racer, "intermediate")
        moves = list(reasoned_moves(await embedded.board(racer.room)))
        for number, move in enumerate(moves):
            await play(embedded, racer, [move], pauses_ms[3 * number // len(moves)])
        await racer.expect("result")
    path = f"/recap/daily/{day}/intermediate?club={club.id}&t={350 * len(moves)}"
    tab = await open_tab(embedded.url + path, token=racers[0].token, screen=LAPTOP)
    await tab.sees("How it went")
    await take(tab, "side-by-side")
