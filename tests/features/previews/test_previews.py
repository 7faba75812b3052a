"""What a chat program is shown for a link, which is never more than a stranger may read."""

from io import BytesIO

import pytest
from PIL import Image

from minearena.common.text import verbatim
from minearena.features.previews.card import Card, Row, time_in_words
from minearena.features.previews.picture import SIZE, draw
from tests.support import clubs, dailies, moderation, rankings, sealed, tournaments
from tests.support.accounts import call
from tests.support.people import step
from tests.support.servers import LoopServer
from tests.web.test_client_files import tag

GENERAL_PICTURE = "/images/preview.png"


async def unfurl(server, path):
    page = await server.http.get(path)
    return tuple(tag(page, name) for name in ("title", "description", "image"))


async def picture_at(server, address):
    answer = await server.http.get(address)
    assert answer.headers["content-type"] == "image/png"
    picture = Image.open(BytesIO(answer.content))
    assert picture.size == SIZE
    return picture.tobytes()


async def race_of(server, *names):
    """The first is the fastest."""
    players = [await server.guest(name) for name in names]
    times = {player: 35_120 + 30_000 * place for place, player in enumerate(players)}
    game = rankings.finished(server, "race", times)
    await rankings.record(server, game)
    return game.id, players


async def test_a_game_unfurls_with_its_result_and_a_picture_that_follows_it(server):
    game, (ana, _) = await race_of(server, "Ana", "Ben")
    title, description, address = await unfurl(server, f"/g/{game}")
    assert title == "Ana won in 35.12 s"
    assert description.endswith("1. Ana (35.12 s) and 2. Ben (1:05.12).")
    assert await unfurl(server, f"/g/{game}/replay") == (title, description, address)
    before = await picture_at(server, address)

    await call(server, "me/delete", ana)
    after = await unfurl(server, f"/g/{game}")
    assert "Ana" not in str(after[:2])
    assert after[2] != address
    assert await picture_at(server, address) != before


async def test_a_held_or_void_result_is_not_boasted_of(embedded):
    game, (ana, _) = await race_of(embedded, "Ana", "Ben")
    await moderation.mark(embedded, ana, game)
    title, description, _ = await unfurl(embedded, f"/g/{game}")
    assert "Ana" not in title
    assert "Ana (held for review)" in description
    await moderation.act(await moderation.moderator(embedded), f"games/{game}/void")
    title, description, _ = await unfurl(embedded, f"/g/{game}")
    assert (title, "Ben" in description) == ("This game is void", False)


async def test_a_game_under_way_has_the_general_preview(embedded):
    host, _ = await embedded.game()
    assert (await unfurl(embedded, f"/g/{host.game}"))[2].endswith(GENERAL_PICTURE)


async def test_a_tournament_unfurls_with_its_podium_and_its_title_stays_text(server):
    name = '"><b>$name {x}</head>'
    event = await tournaments.create(server, format="knockout", title=name)
    assert "starts on" in (await unfurl(server, f"/t/{event.id}"))[1]
    ana, ben = await event.enter("Ana", "Ben")
    await event.do("start")
    await event.play(ana, ben)
    await event.reaches("finished")
    title, description, address = await unfurl(server, f"/t/{event.id}")
    assert title == name
    assert description == "Finished, with 2 players. 1. Ana (gold)."
    assert "<b>" not in (await server.http.get(f"/t/{event.id}")).text
    await picture_at(server, address)


async def test_a_sealed_race_invites_and_then_names_its_winner(embedded):
    host = await embedded.player("Ana")
    race = await sealed.make_race(host)
    assert (await unfurl(embedded, f"/s/{race}"))[0] == "Ana invites you to a sealed race"
    await sealed.play_through(await embedded.player("Ben"), race)
    await sealed.close(embedded, race)
    assert (await unfurl(embedded, f"/s/{race}"))[0] == "Ben won the sealed race"


async def test_a_private_club_unfurls_like_none_even_for_a_member(server):
    dailies.next_noon(server)
    ana = await server.player("Ana")
    club = await clubs.new_club(server, ana)
    await dailies.play_through(ana)
    event = await tournaments.create(server, club.owner, club=club.id)
    race = await sealed.make_race(ana, club)
    for kind, name in [("clubs", club.id), ("t", event.id), ("s", race)]:
        nothing = await server.http.get(f"/{kind}/{'x' * 12}")
        assert (await server.http.get(f"/{kind}/{name}", headers=ana.headers)).text == nothing.text
        picture = await server.http.get(f"/api/v1/previews/{kind}/{name}", headers=ana.headers)
        assert picture.status_code == 404

    await step(club.owner, "PATCH", club.path, public=True)
    title, description, address = await unfurl(server, f"/clubs/{club.id}")
    assert title == club.name
    assert "with 2 members. 1. Ana (" in description
    await picture_at(server, address)
    await step(club.owner, "PATCH", club.path, public=False)
    assert (await server.http.get(address)).status_code == 404


async def test_a_clubs_link_tells_its_name_until_it_is_replaced(embedded):
    club = await clubs.new_club(embedded)
    title, _, address = await unfurl(embedded, f"/join/{club.invite}")
    assert title == f"Join {club.name}"
    await picture_at(embedded, address)
    await step(club.owner, "POST", f"{club.path}/invite")
    assert club.name not in (await embedded.http.get(f"/join/{club.invite}")).text
    assert (await embedded.http.get(address)).status_code == 404


async def test_an_invite_only_server_unfurls_nothing_but_its_name(sqlite_url, workers):
    async with LoopServer(sqlite_url, workers) as server:
        game, _ = await race_of(server, "Ana", "Ben")
    async with LoopServer(sqlite_url, workers, invite_only=True, name="Mines & <Co>") as server:
        page = await server.http.get(f"/g/{game}")
        assert "Ana" not in page.text
        assert tag(page, "site_name") == "Mines & <Co>"
        assert "<title>Mines &amp; &lt;Co&gt;</title>" in page.text
        manifest = tag(page, "image").replace(GENERAL_PICTURE, "/manifest.webmanifest")
        assert (await server.http.get(manifest)).json()["name"] == "Mines & <Co>"
        assert (await server.http.get(f"/api/v1/previews/g/{game}")).is_client_error


@pytest.mark.parametrize("kind", ["g", "t", "s", "clubs", "join"])
async def test_an_odd_address_still_gets_the_page(server, kind):
    for name in ("%00", "%F0%9F%92%A3", "a" * 3000):
        assert (await unfurl(server, f"/{kind}/{name}"))[2].endswith(GENERAL_PICTURE)


def drawn(title="A title", name="Ana"):
    row = Row(1, name, time_in_words(9_990), 1)
    return draw(Card(verbatim(title), verbatim("A detail"), verbatim("Plain"), (row,)), "Site")


def test_the_picture_never_shows_a_letter_that_its_font_lacks_as_a_box():
    assert drawn(name="Ana 💣") == drawn()
    assert drawn(name="地雷") == drawn(name="Player 1")
    assert drawn(title="نادي") == drawn(title="Plain")
    assert len({drawn(name=name) for name in ("Ana", "Жанна", "Ánh", "Player 1")}) == 4


def test_long_words_stay_inside_the_picture():
    picture = Image.open(BytesIO(drawn(title="W" * 80, name="W" * 40)))
    assert len(picture.crop((1135, 0, *SIZE)).getcolors()) == 1


@pytest.mark.parametrize(
    ("time_ms", "words"), [(999, "0.99 s"), (59_999, "59.99 s"), (60_000, "1:00.00")]
)
def test_a_time_is_cut_short_and_never_rounded_up(time_ms, words):
    assert time_in_words(time_ms) == words
