import asyncio

from minearena.features.sealed import attempts
from tests.support.accounts import PASSWORD, call, register
from tests.support.dailies import finish
from tests.support.people import follow, ignore
from tests.support.player import eventually
from tests.support.sealed import begin, close, give_up, make_race, page, play_through
from tests.support.servers import LoopServer


def names(table):
    return [entry["player"]["name"] for entry in table["entries"]]


async def log_in_from(guest, account):
    answer = await call(guest.server, "login", guest, name=account.name, password=PASSWORD)
    assert answer.is_success, answer.text


async def test_all_play_one_board_once_and_the_fastest_wins(server):
    slow, fast, quitter = [await server.player(name) for name in ("Slow", "Fast", "Quitter")]
    race = await make_race(slow)
    await follow(quitter, (await page(server, race))["topic"])
    await play_through(slow, race, 90_000)
    await quitter.expect("changed")
    result = await play_through(fast, race, 30_000)
    await give_up(quitter, race)
    assert await server.mines(slow.room) == await server.mines(fast.room)

    table = await page(server, race, fast)
    assert names(table) == ["Fast", "Slow", "Quitter"]
    assert [entry["percent"] for entry in table["entries"]] == [100, 100, 0]
    assert table["you"]["time_ms"] == result["standings"][0]["time_ms"]
    assert [leader["player"]["id"] for leader in table["leaders"]] == [fast.id]
    for player in (fast, quitter):
        assert (await player.refused("sealed", id=race))["code"] == "already_played"


async def test_a_pasted_link_works_like_the_id(embedded):
    host = await embedded.player("Host")
    race = await make_race(host)
    room = (await begin(host, f" <https://mines.example/s/{race}?from=chat>. "))["room"]
    assert (await begin(host, f" {race}. "))["room"] == room
    assert (await page(embedded, f"{race})."))["id"] == race


async def test_an_attempt_outlasts_leaving_a_second_tab_and_a_restart(server):
    player = await server.player("Host")
    race = await make_race(player, level="intermediate")
    await begin(player, race)
    game = player.game
    await player.move("open", *player.safe_cells(await server.mines(player.room))[0])
    opened = set(player.cells)
    await player.send("leave")
    await player.expect("left")
    tab = await player.second_tab()
    await begin(tab, race)
    assert (tab.game, set(tab.cells)) == (game, opened)

    await server.restart()
    table = await page(server, race, player)
    assert (table["attempt"]["state"], table["playing"]["total"]) == ("playing", 1)
    await begin(await player.connect(), race)
    assert (player.game, set(player.cells)) == (game, opened)


async def test_two_nodes_asked_at_once_give_one_attempt(deployed, postgres_url, redis_url, workers):
    async with LoopServer(postgres_url, workers, deployed.clock, redis_url=redis_url) as other:
        player = await deployed.player("Host")
        tab = await player.second_tab(other)
        race = await make_race(player)
        await asyncio.gather(player.send("sealed", id=race), tab.send("sealed", id=race))
        await eventually(lambda: has_state(other, race, player, "playing"))
        assert len([*deployed.node.directory.rooms, *other.node.directory.rooms]) == 1
        last = await player.second_tab(other)
        await begin(last, race)
        await finish(last)
        assert (await page(deployed, race))["played"] == 1


async def has_state(server, race, player, state):
    attempt = (await page(server, race, player))["attempt"]
    return attempt is not None and attempt["state"] == state


async def test_the_deadline_ends_the_attempts_under_way_and_lets_nobody_begin(server):
    here, away, late = [await server.player(name) for name in ("Here", "Away", "Late")]
    race = await make_race(here, minutes=10)
    await begin(here, race)
    await begin(away, race)
    await away.socket.close()
    await close(server, race)
    assert (await here.expect("result"))["standings"][0]["state"] == "timed_out"

    async def both_are_listed():
        return (await page(server, race))["total"] == 2

    await eventually(both_are_listed)
    table = await page(server, race, late)
    assert {entry["state"] for entry in table["entries"]} == {"timed_out"}
    assert (table["leaders"], table["playing"]["total"], table["closes_in_ms"]) == ([], 0, 0)
    assert table["barred"]["code"] == "race_closed"
    assert (await late.refused("sealed", id=race))["code"] == "race_closed"


async def test_a_deadline_that_passes_while_the_server_is_down_is_settled_at_its_start(server):
    player = await server.player("Host")
    race = await make_race(player, minutes=10)
    await begin(player, race)
    await server.stop()
    server.clock.advance(11 * 60_000)
    await server.start()

    async def is_listed():
        return (await page(server, race))["total"] == 1

    await eventually(is_listed)
    assert await has_state(server, race, player, "timed_out")


async def test_a_full_race_takes_no_newcomer_but_lets_its_own_resume(embedded, monkeypatch):
    monkeypatch.setattr(attempts, "MAX_ENTRANTS", 1)
    first, second = await embedded.player("First"), await embedded.player("Second")
    race = await make_race(first)
    room = (await begin(first, race))["room"]
    assert (await second.refused("sealed", id=race))["code"] == "race_full"
    assert (await begin(first, race))["room"] == room


async def test_one_whom_the_host_has_blocked_cannot_begin_but_may_finish(embedded):
    host, pest, begun = [await embedded.player(name) for name in ("Host", "Pest", "Begun")]
    race = await make_race(host)
    await begin(begun, race)
    for player in (pest, begun):
        await ignore(host, player, "blocked")
    assert (await pest.refused("sealed", id=race))["code"] == "blocked"
    assert (await page(embedded, race, pest))["barred"]["code"] == "blocked"
    await play_through(begun, race)
    assert names(await page(embedded, race)) == ["Begun"]


async def test_a_guest_who_logs_in_brings_their_attempts_and_gets_no_second_one(server):
    account, guest = await (await register(server)).connect(), await server.player("Guest")
    cleared, begun, by_both = [await make_race(guest) for _ in range(3)]
    await play_through(account, by_both, 90_000)
    await play_through(guest, by_both, 30_000)
    await play_through(guest, cleared)
    await begin(guest, begun)
    await log_in_from(guest, account)

    for race in (cleared, begun, by_both):
        assert (await account.refused("sealed", id=race))["code"] == "already_played"
    table = await page(server, cleared, account)
    assert (table["you"]["player"]["id"], table["host"]["id"]) == (account.id, account.id)
    assert await has_state(server, begun, account, "unfinished")
    table = await page(server, by_both, account)
    assert (names(table), table["you"]["rank"]) == (["Guest", "Racer"], 2)

    await close(server, begun)

    async def is_the_accounts():
        return names(await page(server, begun)) == ["Racer"]

    await eventually(is_the_accounts)
