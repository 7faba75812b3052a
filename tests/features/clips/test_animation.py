"""A finished game as a GIF: what it shows, what bounds it, and who may have it."""

from io import BytesIO

import pytest
from PIL import Image, ImageChops, ImageColor

from minearena.common.errors import RefusalError
from minearena.common.resources import resource_folder
from minearena.common.text import verbatim
from minearena.engine.game.board import Board
from minearena.engine.match.commands import Move, pack_log
from minearena.engine.match.modes import new_match
from minearena.engine.match.settings import Settings
from minearena.features.clips import animation, colours, layout
from minearena.features.clips.gif import Gif
from minearena.features.previews.card import Card
from tests.support import challenges, dailies, moderation, rankings
from tests.support.accounts import call
from tests.support.clips import stored
from tests.support.hosting import make_private

CLIENT = resource_folder("client")
CARD = Card(verbatim("Title"), verbatim("Detail"), verbatim("Title"))
CAST = animation.Cast(tuple(enumerate("ABCD")), CARD, "Site")


async def ask(server, game, player=None):
    return await server.http.get(f"/api/v1/games/{game}/gif", headers=player and player.headers)


async def gif_of(server, game, player=None):
    answer = await ask(server, game, player)
    assert answer.headers["content-type"] == "image/gif", answer.text
    return answer.content


def frame(gif, number):
    picture = Image.open(BytesIO(gif))
    picture.seek(number % picture.n_frames)
    return picture.convert("RGB")


def is_near(pixel, colour):
    return all(abs(a - b) < 12 for a, b in zip(pixel, ImageColor.getrgb(colour), strict=True))


@pytest.mark.parametrize(
    ("mode", "players", "asked"),
    [
        ("race", 6, {"level": "beginner"}),
        ("race", 2, {"variant": "#"}),
        ("shared", 5, {"level": "beginner"}),
        ("crossing", 1, {}),
        ("crossing-race", 3, {}),
        ("flags", 2, {}),
    ],
)
async def test_every_kind_of_game_has_a_picture_that_moves(embedded, mode, players, asked):
    game, _ = await stored(
        embedded, mode, *["Ana", "李", "Ben 🙂", "D", "E", "F"][:players], **asked
    )
    gif = await gif_of(embedded, game)
    assert len({frame(gif, number).tobytes() for number in (0, 10, -1)}) == 3


async def test_the_last_frame_shows_each_leaders_own_board(embedded):
    slow, fast = await rankings.guests(embedded, 2)
    game = rankings.finished(embedded, "race", {slow: None, fast: 3000})
    await rankings.record(embedded, game)
    last, places = frame(await gif_of(embedded, game.id), -1), layout.side_by_side(9, 9, 2)
    corners = [last.getpixel((x + 8 * places.cell + 9, y + 9)) for x, y in places.boards]
    assert is_near(corners[0], colours.OPEN)
    assert is_near(corners[1], colours.CLOSED)


async def test_a_picture_is_drawn_once_and_again_when_a_name_or_the_result_changes(
    embedded, monkeypatch
):
    game, (ana, ben) = await stored(embedded, "race", "Ana", "Ben", level="beginner")
    first = await gif_of(embedded, game)
    with monkeypatch.context() as patch:
        patch.delattr("minearena.features.clips.service.play_again")
        assert await gif_of(embedded, game, ben) == first
    await call(embedded, "me/delete", ana)
    renamed = await gif_of(embedded, game)
    assert frame(renamed, 0) != frame(first, 0)
    await moderation.mark(embedded, ben, game)
    held = await gif_of(embedded, game)
    await moderation.act(await moderation.moderator(embedded), f"games/{game}/void")
    void = await gif_of(embedded, game)
    assert len({frame(gif, -1).tobytes() for gif in (renamed, held, void)}) == 3


async def test_a_secret_board_has_none_even_for_one_who_cleared_it(embedded):
    dailies.next_noon(embedded)
    player = await embedded.player("Ana")
    await dailies.play_through(player)
    racer, _ = await embedded.game()
    for asker in (player, racer):
        answer = await ask(embedded, asker.game, asker)
        assert answer.json()["error"]["code"] == "board_secret"


async def test_a_picture_of_a_challenges_board_counts_as_a_look_at_it(embedded):
    host, _ = await challenges.cleared_solo(embedded, pause_ms=300)
    await challenges.make_link(embedded, host)
    friend, path = await embedded.guest("Friend"), f"/api/v1/games/{host.game}/spoiler"
    await gif_of(embedded, host.game)
    assert (await embedded.get(path, friend))["spoils"]
    await gif_of(embedded, host.game, friend)
    assert not (await embedded.get(path, friend))["spoils"]


async def test_only_new_pictures_count_against_the_limit(embedded):
    player = await embedded.guest("Ana")
    games = [rankings.solo(embedded, player, 1) for _ in range(40)]
    await rankings.record(embedded, *games)
    answers = [await ask(embedded, game.id) for game in games]
    assert all(answer.is_success for answer in answers[:30])
    assert "animated pictures" in answers[-1].json()["error"]["message"]
    await gif_of(embedded, games[0].id)


async def test_an_invite_only_server_gives_strangers_no_picture_and_no_frame(embedded):
    game, _ = await stored(embedded, "crossing", "Ana")
    member = await make_private(embedded)
    await gif_of(embedded, game, member)
    for path in (f"/api/v1/games/{game}/gif", f"/embed/{game}", "/api/v1/watch/featured"):
        answer = await embedded.http.get(path)
        assert (answer.status_code, answer.headers["x-frame-options"]) == (401, "DENY")


def huge_race(moves):
    settings = Settings("race", 100, 100, 100, no_guess=False, on_mine="freeze")
    board = Board.from_cells(100, 100, [(x, 99) for x in range(100)])
    log = [Move(n * 500, n % 50, "flag", n // 50 % 100, n // 5000) for n in range(moves)]
    return new_match(settings, "seed", board, [str(seat) for seat in range(50)]), pack_log(log)


def test_fifty_players_on_the_largest_board_fit_the_bounds():
    picture = Image.open(BytesIO(animation.animate(*huge_race(2000), CAST)))
    assert picture.width <= layout.MAX_WIDTH
    assert picture.height <= layout.MAX_HEIGHT
    assert 100 < picture.n_frames <= 121


def test_a_picture_that_grows_too_large_skips_to_its_end(monkeypatch):
    monkeypatch.setattr(animation, "ENOUGH_BYTES", 1)
    assert Image.open(BytesIO(animation.animate(*huge_race(100), CAST))).n_frames == 2


def test_too_many_moves_are_refused_by_name():
    with pytest.raises(RefusalError, match="at most 100,000 moves"):
        animation.animate(*huge_race(animation.MAX_MOVES + 1), CAST)


@pytest.mark.parametrize("arrange", [layout.side_by_side, layout.one_board])
def test_every_board_fits_its_picture(arrange):
    sides = [2, 5, 9, 16, 30, 47, 100]
    for columns, rows, players in [(x, y, n) for x in sides for y in sides for n in (1, 2, 3, 4)]:
        (width, height), cell, boards, *_ = arrange(columns, rows, players)
        assert all(x + columns * cell < width <= layout.MAX_WIDTH for x, _ in boards)
        assert all(y + rows * cell < height <= layout.MAX_HEIGHT for _, y in boards)
        assert cell >= 4


def test_frames_that_store_only_their_changes_decode_whole():
    gif, pictures = Gif(), [Image.new("RGB", (20, 20), colours.CLOSED)]
    for box in [(2, 2, 18, 5), (0, 0, 0, 0), (9, 0, 12, 20)]:
        pictures.append(pictures[-1].copy())
        pictures[-1].paste(colours.FLAG, box)
    for picture in pictures:
        gif.add(picture, 100)
    for number, picture in enumerate(pictures):
        assert ImageChops.difference(frame(gif.finished(), number), picture).getbbox() is None


def test_the_colours_are_the_clients_own():
    styles = (CLIENT / "board/board.css").read_text() + (CLIENT / "ui/tokens.css").read_text()
    tiles = [colours.OPEN, colours.CLOSED, colours.FLAGGED, colours.FLAG, colours.BLAST]
    assert all(colour in styles for colour in [*tiles, *colours.NUMBERS, *colours.PLAYERS])
    assert len(colours.palette().getpalette()) // 3 <= colours.UNCHANGED
