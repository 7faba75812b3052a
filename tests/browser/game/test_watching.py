"""What a spectator sees of a race. Tints are read from the screen's pixels."""

import re
from collections import Counter
from io import BytesIO
from itertools import pairwise

import pytest
from PIL import Image, ImageColor
from playwright.async_api import expect

from tests.browser.tab import PHONE
from tests.support import tournaments
from tests.support.board_driver import BoardDriver
from tests.support.variants import closed_cells
from tests.support.watched_races import Race, embed, seated

MAP = ".race-map .minefield"
NAMES = ["Sapper", "Chorder", "Digger"]


async def watch(server, open_tab, player, **options):
    tab = await open_tab(f"{server.url}/r/{player.room}?watch", **options)
    await expect(tab.page.locator(".watch-view")).to_be_visible()
    return tab


def runner(tab, name):
    return tab.page.locator(".runner", has_text=name)


def lone_numbers(player, board):
    """Closed cells that open nothing else."""
    return [cell for cell in player.safe_cells(board.mine_cells()) if board.value(*cell)]


async def pictures_of(tab, cells, width):
    """What the screen shows of each of these cells of the map."""
    shot = await tab.page.locator(f"{MAP} .minefield-cells").screenshot()
    screen = Image.open(BytesIO(shot)).convert("RGB")
    side = screen.width / width
    return [
        screen.crop([round(side * edge) for edge in (x, y, x + 1, y + 1)]).resize((40, 40), 0)
        for x, y in cells
    ]


def pixels(picture):
    return [picture.getpixel((x, y)) for x in range(picture.width) for y in range(picture.height)]


def ground_of(picture):
    return Counter(pixels(picture)).most_common(1)[0][0]


def warmth(picture):
    """The first seat is blue and the second orange."""
    red, _, blue = ground_of(picture)
    return "orange" if red - blue > 25 else "blue" if blue - red > 25 else "plain"


def contrast(*colours):
    def luminance(colour):
        parts = [each / 255 for each in colour]
        linear = [p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    darker, lighter = sorted(luminance(colour) + 0.05 for colour in colours)
    return lighter / darker


def strongest_contrast(picture, box):
    return max(contrast(ground_of(picture), pixel) for pixel in set(pixels(picture.crop(box))))


@pytest.mark.parametrize("theme", ["light", "dark"])
async def test_a_cell_shows_once_both_have_it_tinted_by_who_was_first(embedded, open_tab, theme):
    race = await Race.of(embedded, NAMES[:2], level="intermediate", seed="manual")
    (blue, orange), board = race.players, race.board
    tab = await watch(embedded, open_tab, blue)
    await tab.page.emulate_media(color_scheme=theme)
    shown = BoardDriver(tab.page, MAP)
    await tab.sees("A cell shows once everyone still racing has opened it")
    blues, oranges, alone, also_blues = lone_numbers(blue, board)[:4]
    for player, cell in [(blue, alone), (blue, blues), (orange, oranges), (blue, also_blues)]:
        await player.move("open", *cell)
    for player, cell in [(orange, blues), (blue, oranges), (orange, also_blues)]:
        await player.move("open", *cell)
    await shown.wait_for_face(*also_blues, board.value(*also_blues))
    assert await shown.face(*alone) == "closed"

    for _ in ("live", "as a latecomer"):
        legend = tab.page.locator(".map-legend li")
        await expect(legend).to_have_text(["Sapper67%", "Chorder33%", "Given to all"])
        await shown.wait_for_face(*oranges, board.value(*oranges))
        pictures = await pictures_of(tab, [blues, oranges, alone, board.start], 16)
        assert [warmth(each) for each in pictures] == ["blue", "orange", "plain", "plain"]
        number, corner, foot = (10, 8, 30, 31), (4, 4, 7, 7), (14, 34, 26, 37)
        assert all(strongest_contrast(each, number) >= 3 for each in pictures[:2])
        marked = [
            [strongest_contrast(each, at) > 1.3 for at in (corner, foot)] for each in pictures
        ]
        assert marked[:2] == [[True, False], [False, True]], "each has a mark, for want of colour"
        await tab.page.reload()


async def test_the_story_of_a_race_is_told_live_and_to_a_latecomer(embedded, open_tab):
    race = await Race.of(embedded, NAMES[:2], level="expert", seed="manual")
    tab = await watch(embedded, open_tab, race.players[0])
    await tab.sees("Neck and neck")
    await race.run(8, 4, 0)
    await tab.page.reload()
    await tab.sees(re.compile("Sapper.* leads by"))
    await expect(runner(tab, "Chorder")).to_contain_text("behind")
    await expect(runner(tab, "Sapper")).to_contain_text(re.compile(r"[6-9]\d%.? to win"))
    await race.run(20, 0, 4)
    await tab.page.reload()
    await tab.sees(re.compile("Chorder.* took the lead at"))
    await expect(runner(tab, "Sapper")).to_contain_text(re.compile(r"0\.0.? cells/s"))
    line = await tab.page.locator(".plot > svg > g > path:last-child").first.get_attribute("d")
    assert line.startswith("M0.00 ")
    assert line.count("V") > 20

    await race.hit_a_mine(1)
    await expect(runner(tab, "Chorder")).to_contain_text("Frozen")
    race.players[0].drop()
    await expect(runner(tab, "Sapper")).to_contain_text("Offline")


async def test_a_spectator_keeps_the_finished_map_and_goes_on_to_the_next_game(embedded, open_tab):
    first, second = players = await seated(embedded, NAMES[:2], level="beginner", best_of=3)
    tab = await watch(embedded, open_tab, first, screen=PHONE)
    shown, mines = BoardDriver(tab.page, MAP), await embedded.mines(first.room)
    await second.clear(mines)
    await tab.sees(re.compile("Chorder.* has cleared the board in"))
    await first.send("resign")
    await tab.sees(re.compile("Chorder.* wins"))
    assert await shown.cells("closed") == set(mines)
    await tab.press("See the full result")
    await expect(tab.result.locator(".map-legend")).to_contain_text("Chorder100%")

    await embedded.start_game(players)
    await expect(tab.page.locator(".watch-view")).to_have_attribute("data-game", first.game)
    await expect(tab.page.locator(".watch-header .score")).to_contain_text("Chorder1")
    await expect(tab.page.locator(".map-legend")).to_contain_text("Chorder0%")


async def test_a_racer_who_is_out_has_the_map_their_own_board_and_the_rematch(embedded, open_tab):
    race = await Race.of(embedded, NAMES, level="beginner", seed="manual", on_mine="out")
    blue, orange, out = race.players
    tab = await open_tab(f"{embedded.url}/r/{out.room}", token=out.token)
    await tab.board.wait_until_unlocked()
    loaded = "performance.getEntriesByType('resource').map(({ name }) => name).join()"
    assert "/watching/" not in await tab.page.evaluate(loaded)
    place, mine = await tab.board.element.bounding_box(), race.board.mine_cells()[0]
    await tab.open_cell(mine)
    cell = lone_numbers(blue, race.board)[0]
    for player in (orange, blue):
        await player.move("open", *cell)
    await BoardDriver(tab.page, MAP).wait_for_face(*cell, race.board.value(*cell))
    assert await tab.board.element.bounding_box() == place

    await tab.press("Watch on the whole page")
    await expect(runner(tab, "Digger")).to_contain_text("Out")
    assert [warmth(each) for each in await pictures_of(tab, [cell], 9)] == ["orange"]
    await tab.press("Back to your board")
    assert await tab.board.cells("detonated") == {mine}
    await tab.press("Watch on the whole page")
    await blue.clear(race.board.mine_cells())
    await orange.send("resign")
    await expect(tab.button("Rematch")).to_be_visible()

    for page in (None, f"/g/{blue.game}", f"/g/{blue.game}/replay"):
        if page:
            await tab.page.goto(embedded.url + page)
        if page and page.endswith("replay"):
            # The review comes later, and moves the map down.
            await tab.sees("Where the time went")
        await tab.sees("Who was there first")
        await BoardDriver(tab.page, MAP).wait_for_face(*cell, race.board.value(*cell))
        assert [warmth(each) for each in await pictures_of(tab, [cell], 9)] == ["orange"]


async def test_a_solo_game_shows_whole(embedded, open_tab):
    player = await embedded.player("Alone")
    await player.create("solo", level="expert")
    await player.move("open", 4, 4)
    tab = await watch(embedded, open_tab, player)
    board = await embedded.board(player.room)
    cell = lone_numbers(player, board)[0]
    await player.move("open", *cell)
    await BoardDriver(tab.page, MAP).wait_for_face(*cell, board.value(*cell))
    await expect(tab.page.get_by_text("to win")).to_have_count(0)
    await expect(tab.page.locator(".map-legend")).to_have_count(0)


async def test_a_variants_map_has_its_clues_and_its_rules(embedded, open_tab):
    players = await seated(embedded, NAMES[:2], variant="M", width=5, height=5)
    tab = await watch(embedded, open_tab, players[0])
    puzzle = await embedded.board(players[0].room)
    cell = next(closed_cells(players[0], puzzle, certain=True))
    for player in reversed(players):
        await player.move("open", *cell)
    await BoardDriver(tab.page, MAP).wait_until(lambda faces: faces[cell[1]][cell[0]] != "closed")
    await expect(tab.page.locator(f"{MAP} [data-coloured]").first).to_be_visible()
    await expect(tab.page.locator(".map-legend")).to_contain_text("Chorder100%")
    await expect(tab.page.get_by_role("region", name="Rules")).to_be_visible()


async def test_open_boards_are_shown_live_with_the_map_a_click_away(embedded, open_tab):
    race = await Race.of(embedded, NAMES[:2], level="beginner", seed="manual", open_boards=True)
    tab = await watch(embedded, open_tab, race.players[0])
    mine = race.board.mine_cells()[0]
    await race.players[1].move("flag", *mine)
    await BoardDriver(tab.page, ".live-pane:last-child .minefield").wait_for_face(*mine, "flag")
    assert await BoardDriver(tab.page, ".live-pane:first-child .minefield").face(*mine) == "closed"
    await tab.press("Show the map")
    await expect(tab.page.locator(MAP)).to_be_visible()


@pytest.mark.parametrize("mode", ["shared", "flags"])
async def test_an_embedded_game_on_one_board_shows_that_board(embedded, open_tab, mode):
    players = await seated(embedded, NAMES[:2], mode)
    tab = await open_tab(f"{embedded.url}/learn")
    await embed(tab, players[0].room, "tile")
    mine = (await embedded.mines(players[0].room))[0]
    turn = players[0].snapshot.get("turn", {"player": players[0].id})
    await next(each for each in players if each.id == turn["player"]).move("open", *mine)
    face = "mine" if mode == "flags" else "detonated"
    await BoardDriver(tab.page, ".watched-board .minefield").wait_for_face(*mine, face)
    await expect(tab.page.locator(".watch-view .claim")).to_have_count(int(mode == "flags"))


async def test_a_crossing_race_shows_no_cell_and_says_why(embedded, open_tab):
    players = await seated(embedded, NAMES[:2], "crossing-race")
    tab = await watch(embedded, open_tab, players[0])
    await tab.sees("The board stays hidden")
    await expect(tab.page.locator(".live-chart")).to_be_visible()
    await expect(tab.page.locator("canvas")).to_have_count(0)


@pytest.mark.parametrize("count", [2, 4, 8, 50])
async def test_a_stream_holds_everything_and_paints_only_its_cards(embedded, open_tab, count):
    players = await embedded.game("race", count, level="expert")
    screen = {"viewport": {"width": 1920, "height": 1080}}
    tab = await open_tab(f"{embedded.url}/learn", screen=screen)
    await embed(tab, players[0].room, "stream", background="lime")
    view = tab.page.locator(".watch-view")
    await expect(view).to_have_attribute("data-hero", "chart" if count == 50 else "board")
    await expect(view.locator("button:visible, a:visible")).to_have_count(0)
    spilling = """(view) => [...view.querySelectorAll(".watch-layout, .watch-layout > *, .runners")]
        .filter((each) => each.scrollHeight > each.clientHeight + 2
            || each.getBoundingClientRect().bottom > innerHeight)
        .map(({ className }) => className)"""
    assert await view.evaluate(spilling) == []
    corner = Image.open(BytesIO(await tab.page.screenshot())).convert("RGB").getpixel((1, 1))
    assert corner == ImageColor.getrgb("lime")


async def test_a_win_from_behind_is_told_as_one(embedded, open_tab):
    event, players = await tournaments.started(
        embedded, *NAMES[:2], format="knockout", best_of=3, settings={"level": "intermediate"}
    )
    winner, quitter = players
    await event.begin(winner, quitter)
    tab = await open_tab(f"{embedded.url}/tv/t/{event.id}")
    await Race(embedded, players, await embedded.board(winner.room)).run(5, 0, 4)
    await tab.sees(re.compile("Chorder.* took the lead"))
    await quitter.send("resign")
    await tab.sees(re.compile("Sapper.* wins"))
    told = await tab.page.locator(".watch-view").inner_text()
    assert re.search("There was .?1.? change of the lead", told)
    assert "Did not finish" not in told
    replayed = tab.page.locator(".tv-boards")
    await expect(replayed).to_contain_text("Forfeited", timeout=30_000)
    await expect(replayed).not_to_contain_text("Did not finish")


async def test_one_game_of_a_tie_is_not_passed_off_as_its_score(embedded, open_tab):
    event, players = await tournaments.started(embedded, *NAMES[:2], format="knockout", best_of=3)
    await event.begin(*players)
    tab = await open_tab(f"{embedded.url}/learn")
    await embed(tab, players[0].room, "tile")
    await players[1].send("resign")
    await tab.sees(re.compile("Sapper.* wins"))
    assert not await tab.page.locator(".watch-header .score").is_visible()


async def test_a_broadcast_explains_a_variants_rules(embedded, open_tab):
    players = await seated(embedded, NAMES[:2], variant="M", width=5, height=5)
    tab = await open_tab(f"{embedded.url}/tv/room/{players[0].room}")
    await expect(tab.page.get_by_role("region", name="Rules")).to_be_visible()


async def test_no_badge_hides_another_at_the_foot_of_the_chart(embedded, open_tab):
    players = await seated(embedded, [*NAMES, "Flagger"], level="expert", seed="manual")
    tab = await watch(embedded, open_tab, players[0])
    badges = tab.page.locator(".plot-badges > *")
    await expect(badges).to_have_count(4)
    boxes = await badges.evaluate_all("(all) => all.map((each) => each.getBoundingClientRect())")
    boxes.sort(key=lambda box: box["top"])
    assert all(upper["bottom"] <= lower["top"] + 1 for upper, lower in pairwise(boxes))
