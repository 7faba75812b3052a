"""Who may cast a tournament, what a caster sees, and what racers are told."""

import pytest

from minearena.engine.game.board import Board
from minearena.features.tournaments.casting import MAX_CASTERS
from tests.support import moderation
from tests.support.accounts import PASSWORD, call, refusal, register, tables_holding
from tests.support.casters import appoint, ask_to_appoint, cast_event, dismiss
from tests.support.challenges import make_link
from tests.support.club_events import add_schedule, club_of, create_for, events_page
from tests.support.clubs import give_role, remove_member
from tests.support.people import step
from tests.support.servers import ServerProcess
from tests.support.tournaments import account, create


async def caster_names(event):
    return [caster["name"] for caster in (await event.page())["tournament"]["casters"]]


async def watch(viewer, racer, server=None):
    await viewer.connect(server)
    return await viewer.join(racer.room, watch=True)


async def ask_odds(server, caller, racer, **query):
    path = f"/api/v1/heats/{racer.snapshot['settings']['fixture']}/odds"
    return await server.http.get(path, headers=caller.headers if caller else {}, params=query)


async def sees_a_move(viewer, racer, mines):
    await viewer.catch_up()
    await racer.move("flag", *mines[0])
    await racer.move("flag", *mines[0])
    return any(message["type"] == "rival_move" for message in await viewer.catch_up())


@pytest.mark.parametrize("typed", ["  vOICE ", "{id}", "<https://example.org/p/{id}>."])
async def test_a_caster_is_appointed_by_name_id_or_link_and_only_once(server, typed):
    event, caster = await create(server, public=False), await register(server, "Voice")
    for _ in range(2):
        assert (await ask_to_appoint(event, typed.format(id=caster.id))).is_success
    page = await event.page(caster)
    assert await caster_names(event) == ["Voice"]
    assert page["casts"]
    assert not page["tournament"]["settings"]["ranked"]
    (listed,) = [
        each for each in (await step(caster, "GET", "tournaments"))["upcoming"] if each["casters"]
    ]
    assert listed["id"] == event.id


async def test_each_refusal_names_its_cause_and_appoints_nobody(server):
    event = await create(server)
    guest = await server.guest("Guest")
    entrant, banned, fit = [await account(server, name) for name in ("Ann", "Ben", "Cleo")]
    await event.do("join", entrant)
    await moderation.act(await moderation.moderator(server), f"players/{banned.id}/ban", hours=1)
    for player, cause in ((guest, "account"), (entrant, "leave"), (banned, "banned")):
        refused = await ask_to_appoint(event, player.id)
        assert refusal(refused)[1] == "cannot_cast"
        assert cause in refused.json()["error"]["message"]
    for typed in ("Nobody", "", "\0"):
        assert refusal(await ask_to_appoint(event, typed)) == (404, "no_such_player")
    assert refusal(await ask_to_appoint(event, fit.id, fit)) == (403, "forbidden")
    assert refusal(await event.ask(f"casters/{fit.id}", method="DELETE"))[1] == "no_such_player"
    await event.enter("Dan")
    await event.do("start")
    await event.reaches("running")
    assert refusal(await ask_to_appoint(event, fit.id))[1] == "too_late_to_cast"
    assert await caster_names(event) == []


async def test_there_is_a_limit_and_only_the_organiser_or_the_caster_ends_it(server):
    event = await create(server)
    *casters, extra = [await account(server, f"Voice {n}") for n in range(MAX_CASTERS + 1)]
    for caster in casters:
        await appoint(event, caster)
    assert refusal(await ask_to_appoint(event, extra.id))[1] == "too_many_casters"
    refused = await event.ask(f"casters/{casters[0].id}", casters[1], method="DELETE")
    assert refusal(refused) == (403, "forbidden")
    assert refusal(await event.ask("join", casters[0]))[1] == "caster_cannot_play"

    await dismiss(event, casters[0], casters[0])

    await event.do("join", casters[0])
    await appoint(event, extra)


async def test_only_the_caster_gets_boards_and_odds(server):
    event, caster, (ann, ben) = await cast_event(server, "Ann", "Ben")
    mines = await event.begin(ann, ben)
    stranger, rival_caster = await server.guest("Stranger"), await account(server, "Other")
    await appoint(await create(server), rival_caster)
    assert [each["name"] for each in ann.snapshot["casters"]] == ["Voice"]
    assert (await watch(caster, ann))["boards"].keys() == {ann.id, ben.id}
    assert await sees_a_move(caster, ann, mines)
    assert (await ask_odds(server, caster, ann)).is_success
    for other in (stranger, rival_caster, event.organiser, await ben.second_tab()):
        assert "boards" not in await watch(other, ann)
        assert not await sees_a_move(other, ann, mines)
        assert refusal(await ask_odds(server, other, ann)) == (403, "forbidden")
    assert (await ask_odds(server, None, ann)).status_code == 401
    assert refusal(await ask_odds(server, caster, ann, players=stranger.id))[1] == "no_such_player"
    seven = ",".join("abcdefg")
    assert refusal(await ask_odds(server, caster, ann, players=seven))[1] == "bad_request"


async def test_the_odds_follow_each_racer_and_agree_with_the_review(server):
    board = {"level": "intermediate", "no_guess": True}
    event, caster, (ann, ben) = await cast_event(server, "Ann", "Ben", settings=board)
    mines = {tuple(mine) for mine in await event.begin(ann, ben)}

    async def odds_of(racer):
        (only,) = (await ask_odds(server, caster, ann, players=racer.id)).json()["racers"]
        assert only["player"] == racer.id
        return only

    at_first = await odds_of(ann)
    chances = at_first["chances"]
    assert at_first["last_click"] is None
    assert {tuple(cell) for cell in chances.get("mines", [])} <= mines
    await ann.move("open", *chances["safe"][0])
    await ann.move("flag", *min(mines))
    grid = Board.from_cells(16, 16, mines).grid
    far = grid.everything & ~grid.spread(grid.mask(ben.cells)) & ~grid.mask(ben.cells)
    guess = next(cell for cell in grid.cells(far) if cell not in mines)
    await ben.move("open", *guess)

    anns, bens = await odds_of(ann), await odds_of(ben)

    assert anns["last_click"] == {"kind": "proved", "safety": 1.0, "cell": None}
    safety = pytest.approx(1 - chances["elsewhere"])
    assert bens["last_click"] == {"kind": "needless", "safety": safety, "cell": list(guess)}
    await ben.send("resign")
    await ann.expect("result")
    seat = [each["id"] for each in ann.snapshot["players"]].index(ann.id)
    reviewed = await server.get(f"/api/v1/games/{ann.game}/odds", seat=seat, commands=3)
    assert anns["chances"] == reviewed != chances
    assert refusal(await ask_odds(server, caster, ann))[1] == "no_live_odds"


async def test_a_variant_has_boards_but_no_odds(server):
    board = {"width": 6, "height": 6, "variant": "knight"}
    event, caster, (ann, ben) = await cast_event(server, "Ann", "Ben", settings=board)
    await event.attend(ann, ben)
    server.clock.advance(15_000)
    await event.seat(ann, ben)
    assert "boards" in await watch(caster, ann)
    assert refusal(await ask_odds(server, caster, ann))[1] == "no_live_odds"


async def test_whoever_joined_before_the_appointment_is_watched_only_after_agreeing(server):
    event, caster = await create(server, format="knockout", best_of=3), await account(server)
    (ann,) = await event.enter("Ann")
    await appoint(event, caster)
    (ben,) = await event.enter("Ben")
    assert [(await event.page(each))["asked_to_agree"] for each in (ann, ben)] == [True, False]
    assert (await event.page())["yet_to_agree"] == 1
    await event.do("start")
    mines = await event.begin(ann, ben, wait_ms=0)
    assert "boards" not in await watch(caster, ann)
    assert not await sees_a_move(caster, ann, mines)
    assert refusal(await ask_odds(server, caster, ann)) == (403, "forbidden")

    await event.do("join", ann)
    await ben.clear(mines)
    await event.counted(ann, ben)
    await event.begin(ann, ben)

    assert "boards" in await watch(caster, ann)


async def test_a_join_that_crosses_an_appointment_is_refused(server):
    event, caster, ann = await create(server), await account(server), await server.guest("Ann")
    await appoint(event, caster)
    assert refusal(await event.ask("join?casters=none", ann))[1] == "casters_changed"
    assert await event.order() == []
    await event.do(f"join?casters={caster.id}", ann)
    assert await event.order() == ["Ann"]


@pytest.mark.parametrize("cause", ["dismissal", "removal from the club"])
async def test_the_view_ends_in_the_middle_of_a_game_and_they_never_play(server, cause):
    ann, ben = [await server.player(name) for name in ("Ann", "Ben")]
    caster, admin, outsider = [await account(server, name) for name in ("Voice", "Ada", "Out")]
    club = await club_of(server, ann, ben, caster, admin, public=True)
    await give_role(club, admin, "admin")
    event = await create_for(club)
    assert refusal(await ask_to_appoint(event, outsider.id))[1] == "cannot_cast"
    await appoint(event, caster, admin)
    for racer in (ann, ben):
        await event.do("join", racer)
    await event.do("start")
    mines = await event.begin(ann, ben)
    assert "boards" in await watch(caster, ann)

    await (dismiss(event, caster) if cause == "dismissal" else remove_member(club, caster))

    assert refusal(await ask_odds(server, caster, ann)) == (403, "forbidden")
    assert "boards" not in await caster.expect("snapshot")
    assert not await sees_a_move(caster, ann, mines)
    assert "boards" not in await watch(caster, ann)
    assert await caster_names(event) == []
    assert (await event.page(caster))["has_cast"]
    expected = "caster_cannot_play" if cause == "dismissal" else "forbidden"
    assert refusal(await event.ask("join", caster))[1] == expected
    await ann.clear(mines)
    assert not (await ann.expect("result"))["ranked"]


async def test_a_caster_outlasts_a_restart_and_a_dismissal_does_too(server):
    event, caster, (ann, ben) = await cast_event(server, "Ann", "Ben")
    mines = await event.begin(ann, ben)
    await server.restart()
    await ann.rejoin()
    assert "boards" in await watch(caster, ann)
    assert (await ask_odds(server, caster, ann)).is_success
    await dismiss(event, caster)
    await server.restart()
    await ann.rejoin()
    while ann.snapshot.get("casters") and (await ann.expect("room")).get("casters"):
        pass
    assert "boards" not in await watch(caster, ann)
    assert not await sees_a_move(caster, ann, mines)


async def test_a_caster_on_another_node_gets_boards_and_odds_until_dismissed(
    postgres_url, redis_url
):
    async with (
        ServerProcess(postgres_url, redis_url) as near,
        ServerProcess(postgres_url, redis_url) as far,
    ):
        event, caster, (ann, ben) = await cast_event(near, "Ann", "Ben", format="knockout")
        await event.attend(ann, ben)
        await event.seat(ann, ben)
        await ann.move("flag", *(await near.mines(ann.room))[0])
        for node in (near, far):
            assert "boards" in await watch(caster, ann, node)
            assert len((await ask_odds(node, caster, ann)).json()["racers"]) == 2
        event.server = far
        await dismiss(event, caster)
        assert "boards" not in await caster.expect("snapshot")


async def test_a_ban_ends_it_for_good(server):
    event, caster, (ann, ben) = await cast_event(server, "Ann", "Ben")
    await event.begin(ann, ben)
    await watch(caster, ann)
    await moderation.act(await moderation.moderator(server), f"players/{caster.id}/ban", hours=1)
    await ann.expect("room", where=lambda room: not room.get("casters"))
    assert await caster_names(event) == []


@pytest.mark.parametrize("has_started", [False, True])
async def test_a_guest_who_logs_in_as_the_caster_is_out(server, has_started):
    event, caster = await create(server), await register(server, "Voice")
    await appoint(event, caster)
    guest, _ = await event.enter("Guest", "Ben")
    if has_started:
        await event.do("start")
        await event.reaches("running")
    await step(guest, "POST", "login", name="Voice", password=PASSWORD)
    assert await event.order() == ["Ben"]
    assert await caster_names(event) == ([] if has_started else ["Voice"])
    assert (await event.ask("join", guest)).status_code == 401


async def test_a_guest_cannot_play_on_after_logging_in_to_an_account_that_is_then_appointed(server):
    event, caster = await create(server), await register(server, "Voice")
    (guest,) = await event.enter("Guest")
    await step(guest, "POST", "login", name="Voice", password=PASSWORD)
    await appoint(event, caster)
    assert (await event.ask("join", guest)).status_code == 401


@pytest.mark.parametrize("is_cast", [False, True])
async def test_a_cast_game_counts_in_the_event_but_is_no_record(server, is_cast):
    event, caster = await create(server), await account(server, "Voice")
    if is_cast:
        await appoint(event, caster)
    ann, ben = await event.enter("Ann", "Ben")
    await event.do("start")
    game = await event.play(ann, ben)
    assert await event.table() == [("Ann", 2), ("Ben", 0)]
    assert (await server.get(f"/api/v1/games/{game}"))["ranked"] is not is_cast
    assert ("ladder_entries" in await tables_holding(server, game)) is not is_cast
    link = await server.get(f"/api/v1/challenges/{await make_link(server, ann)}", ann)
    assert ("'aids': ['casters']" in str(link)) is is_cast


async def test_a_recurring_tournament_keeps_its_casters_for_one_day(server):
    club = await club_of(server)
    path, first = await add_schedule(club)
    await appoint(first, club.owner)
    await step(club.owner, "PUT", path, title="Later", weekdays=["friday"], time="18:00")
    assert await caster_names(first) == ["Owner"]
    await first.do("cancel")
    assert [each["casters"] for each in (await events_page(club))["coming"]] == [[]]
    await step(club.owner, "DELETE", path)
    assert "tournament_casters" not in await tables_holding(server, first.id)


async def test_casting_is_exported_and_deleted_with_the_account(server):
    event, caster = await create(server), await register(server, "Voice")
    await appoint(event, caster)
    exported = await server.get("/api/v1/me/export", caster)
    assert exported["tournaments_cast"] == [{"tournament_id": event.id, "dismissed": False}]
    assert (await call(server, "me/delete", caster, password=PASSWORD)).is_success
    assert await caster_names(event) == []
    assert "tournament_casters" not in await tables_holding(server, caster.id)
