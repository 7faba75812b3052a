from minearena.features.dailies.schedule import ONE_DAY
from minearena.features.recaps import attempts, routes
from tests.support import challenges, dailies, moderation, people, sealed
from tests.support.accounts import PASSWORD, call, player_in, refusal, register
from tests.support.clubs import join_club, new_club, remove_member
from tests.support.recaps import ask, attempt, names_in

SECRET = (400, "board_secret")
NO_CLUB = (404, "no_such_club")


class Scene:
    """A club whose members have each cleared today's Beginner board, the first one fastest."""

    async def open(self, server, *names, **choices):
        self.server, self.day = server, dailies.next_noon(server)
        self.members = [await server.player(name) for name in names]
        self.club = await new_club(server, *self.members, **choices)
        self.games = [await attempt(one, 1000 * n) for n, one in enumerate(self.members)]
        self.path = f"recaps/daily/{self.day}/beginner"
        return self

    async def lineup(self, viewer, **query):
        return await self.server.get(f"/api/v1/{self.path}", viewer, club=self.club.id, **query)

    async def race(self, viewer, **query):
        path = f"/api/v1/{self.path}/replay"
        return await self.server.get(path, viewer, club=self.club.id, **query)

    async def answers(self, viewer, **query):
        paths = (self.path, f"{self.path}/replay")
        query = {"club": self.club.id} | query
        return {refusal(await ask(self.server, path, viewer, **query)) for path in paths}

    def close(self):
        dailies.go_to(self.server, self.day + ONE_DAY, 0, 30)


async def test_the_race_is_each_members_own_replay_in_one(server):
    scene = await Scene().open(server, "Ana", "Ben")
    ana, ben = scene.members
    await attempt(await server.player("Outsider"))
    quitter, playing = [await server.player(name) for name in ("Cleo", "Dev")]
    await join_club(scene.club, quitter, playing)
    await dailies.begin(playing)
    await dailies.begin(quitter)
    server.clock.advance(3_600_000)
    await quitter.send("resign")
    await quitter.expect("result")

    lineup, race = await scene.lineup(ben), await scene.race(ben)
    assert [(one["rank"], one["state"]) for one in lineup["attempts"]] == [
        (1, "cleared"),
        (2, "cleared"),
        (None, "resigned"),
    ]
    assert (lineup["own_game"], lineup["club"]["name"]) == (scene.games[1], "Sweepers")
    assert names_in(race) == ["Ana", "Ben", "Cleo"]
    for seat, (member, game) in enumerate(zip(scene.members, scene.games, strict=True)):
        own = await server.get(f"/api/v1/games/{game}/replay", member)
        steps = [step for step in race["steps"] if step.get("click", [None])[0] == seat]
        assert [(step["time_ms"], step["click"][1:], step["cells"]) for step in steps] == [
            (step["time_ms"], step["click"][1:], step["cells"]) for step in own["steps"]
        ]
    times = [step["time_ms"] for step in race["steps"]]
    assert times == sorted(times)
    assert race["duration_ms"] == times[-1] == lineup["attempts"][1]["time_ms"]
    won_ms = lineup["attempts"][0]["time_ms"]
    assert race["moments"][-1] == {"kind": "win", "time_ms": won_ms, "seat": 0}
    assert "seed" not in race

    await server.restart()
    assert await scene.race(ana) == race


async def test_until_the_board_closes_only_those_who_cleared_it_may_watch(embedded):
    scene = await Scene().open(embedded, "Ana", "Ben")
    playing, resigned, elsewhere = others = [await embedded.player(f"Racer {n}") for n in range(3)]
    await join_club(scene.club, *others)
    await dailies.begin(playing)
    await attempt(resigned, resign=True)
    await attempt(elsewhere, challenge="intermediate")
    assert await scene.answers(scene.members[0]) == {(200, None)}

    dailies.go_to(embedded, scene.day + ONE_DAY, 0, 29)
    for viewer in (*others, scene.club.owner):
        assert await scene.answers(viewer) == {SECRET}
        assert await scene.answers(viewer, club="") == {SECRET}
    assert await scene.answers(None, club="") == {SECRET}
    scene.close()
    for viewer in (*others, scene.club.owner):
        assert await scene.answers(viewer) == {(200, None)}


async def test_a_private_clubs_race_is_closed_to_strangers_and_removed_members(embedded):
    scene = await Scene().open(embedded, "Ana", "Ben")
    ana, ben = scene.members
    outsider = await embedded.player("Outsider")
    await attempt(outsider)
    assert names_in(await scene.race(ben)) == ["Ana", "Ben"]
    await remove_member(scene.club, ben)

    for _ in ("secret", "closed"):
        for viewer in (None, outsider, ben):
            assert await scene.answers(viewer) == {NO_CLUB}
        assert await scene.answers(ana, club="nothing") == {NO_CLUB}
        assert names_in(await scene.race(ana, players=f"{ben.id},{outsider.id}")) == ["Ana"]
        scene.close()


async def test_a_public_clubs_race_is_for_anyone_once_the_board_has_closed(embedded):
    scene = await Scene().open(embedded, "Ana", public=True)
    assert await scene.answers(None) == {SECRET}
    scene.close()
    assert names_in(await scene.race(None)) == ["Ana"]


async def test_without_a_club_the_race_is_among_friends(server):
    day = dailies.next_noon(server)
    racers = [await (await register(server, name)).connect() for name in ("Ana", "Ben", "Cleo")]
    await people.befriend(*racers[:2])
    for number, racer in enumerate(racers):
        await attempt(racer, 1000 * number)
    path = f"/api/v1/recaps/daily/{day}/Beginner/replay"
    assert names_in(await server.get(path, racers[1])) == ["Ana", "Ben"]
    alone = await server.get(path, racers[2])
    assert (names_in(alone), alone["moments"]) == (["Cleo"], [])


async def test_held_void_banned_renamed_and_deleted_follow_through(server):
    scene = await Scene().open(server, "Ana", "Ben", "Cleo", "Dev", "Eve")
    ana, ben, cleo, dev, eve = scene.members
    warden = await moderation.moderator(server)
    assert len((await scene.race(ana))["players"]) == 5

    await moderation.mark(server, ana, scene.games[0])
    await moderation.act(warden, f"games/{scene.games[1]}/void")
    await moderation.act(warden, f"players/{cleo.id}/ban", hours=1)
    assert names_in(await scene.race(ana)) == names_in(await scene.race(ben)) == ["Dev", "Eve"]
    await register(server, "Evelyn", eve)
    assert names_in(await scene.race(ana)) == ["Dev", "Evelyn"]
    await moderation.release(warden, ana, scene.games[0])
    assert (await call(server, "me/delete", dev)).is_success
    assert names_in(await scene.race(ana)) == ["Ana", "Evelyn"]


async def test_an_attempt_as_a_guest_opens_the_race_but_is_in_it_only_for_its_player(server):
    scene = await Scene().open(server, "Ana")
    guest = await server.player("Visitor")
    await attempt(guest, 1000)
    owner = player_in(server, await call(server, "login", guest, name="Owner", password=PASSWORD))
    assert names_in(await scene.race(owner)) == ["Ana", "Owner"]
    assert names_in(await scene.race(scene.members[0])) == ["Ana"]


async def test_a_large_field_shows_the_leaders_you_and_your_neighbours(embedded, monkeypatch):
    monkeypatch.setattr(attempts, "MOST_BOARDS", 6)
    scene = await Scene().open(embedded, *(f"Racer {place}" for place in range(1, 11)))
    members = scene.members

    async def places(viewer, **query):
        return [int(name.split()[1]) for name in names_in(await scene.race(viewer, **query))]

    assert await places(members[0]) == [1, 2, 3, 4, 5, 6]
    assert await places(members[7]) == [1, 2, 3, 7, 8, 9]
    assert await places(members[0], players=f" {members[9].id}, {members[4].id},") == [5, 10]
    too_many = ",".join(member.id for member in members[: routes.MOST_BOARDS + 1])
    assert await scene.answers(members[0], players=too_many) == {(400, "bad_request")}
    monkeypatch.setattr(attempts, "MOST_LISTED", 4)
    assert await places(members[9]) == [1, 2, 3, 4, 10]


async def test_a_race_is_worked_out_once_for_all_who_watch_it(embedded, monkeypatch):
    scene = await Scene().open(embedded, "Ana", "Ben")
    lane, jobs = embedded.node.workers.documents, []
    run = lane.run
    monkeypatch.setattr(lane, "run", lambda job, *rest: jobs.append(job) or run(job, *rest))
    assert await scene.race(scene.members[0]) == await scene.race(scene.members[1])
    assert jobs == [routes.encode_race]


async def test_watching_the_race_spoils_a_challenge_that_was_made_from_one_of_its_games(embedded):
    scene = await Scene().open(embedded, "Ana")
    scene.close()
    await challenges.make_link(embedded, scene.members[0])
    spoiler = f"/api/v1/games/{scene.games[0]}/spoiler"
    await scene.lineup(scene.club.owner)
    assert (await embedded.get(spoiler, scene.club.owner))["spoils"]
    await scene.race(scene.club.owner)
    assert not (await embedded.get(spoiler, scene.club.owner))["spoils"]


async def test_bad_addresses_are_refused_by_their_cause(embedded):
    scene = await Scene().open(embedded, "Ana")
    for path, code in [
        ("someday/beginner", "bad_date"),
        (f"{scene.day + ONE_DAY}/beginner", "no_such_daily"),
        ("today/huge", "no_such_challenge"),
    ]:
        assert refusal(await ask(embedded, f"recaps/daily/{path}", scene.members[0]))[1] == code
    scene.close()
    nobody = await ask(embedded, f"recaps/daily/{scene.day}/expert/replay", scene.members[0])
    assert refusal(nobody) == (404, "no_such_game")


async def test_a_sealed_race_opens_to_whoever_cleared_it_and_to_all_at_its_deadline(server):
    ana, ben, cleo, dev = [await server.player(name) for name in ("Ana", "Ben", "Cleo", "Dev")]
    race = await sealed.make_race(ana, settings={"level": "beginner", "on_mine": "out"})
    path = f"recaps/sealed/{race}/replay"
    await sealed.play_through(ben, race, 20_000)
    await sealed.begin(cleo, race)
    await cleo.move("open", *(await server.mines(cleo.room))[0])
    await cleo.expect("result")
    await sealed.play_through(dev, race, 10_000)

    assert names_in((await ask(server, path, ben)).json()) == ["Dev", "Ben", "Cleo"]
    assert (await server.get(f"/api/v1/games/{ben.game}/replay", ben))["seed"] is None
    assert (await server.get(f"/api/v1/games/{ben.game}/review", ben))["moves"]
    for viewer in (None, ana, cleo):
        assert refusal(await ask(server, path, viewer)) == SECRET
    assert refusal(await ask(server, f"games/{cleo.game}/replay", cleo)) == SECRET

    await register(server, "Benjamin")
    logged_in = await call(server, "login", ben, name="Benjamin", password=PASSWORD)
    ben_game, ben = ben.game, player_in(server, logged_in)
    assert names_in((await ask(server, path, ben)).json()) == ["Dev", "Benjamin", "Cleo"]
    assert (await ask(server, f"games/{ben_game}/review", ben)).is_success
    await sealed.close(server, race)
    assert names_in((await ask(server, path)).json()) == ["Dev", "Benjamin", "Cleo"]


async def test_a_private_clubs_sealed_race_is_closed_to_strangers_and_removed_members(embedded):
    ana, ben, outsider = [await embedded.player(name) for name in ("Ana", "Ben", "Outsider")]
    club = await new_club(embedded, ana, ben)
    race = await sealed.make_race(club.owner, club)
    for member in (ana, ben):
        await sealed.play_through(member, race)
    await remove_member(club, ben)

    for _ in ("secret", "closed"):
        for path in (f"recaps/sealed/{race}", f"recaps/sealed/{race}/replay"):
            for viewer in (None, outsider, ben):
                assert refusal(await ask(embedded, path, viewer)) == (404, "no_such_race")
        assert names_in((await ask(embedded, path, ana)).json()) == ["Ana"]
        await sealed.close(embedded, race, ana)


async def test_one_who_had_two_attempts_under_two_names_sees_no_game_twice(embedded):
    account = await (await register(embedded, "Ana")).connect()
    guest = await embedded.player("Visitor")
    race = await sealed.make_race(account)
    await sealed.give_up(account, race)
    await sealed.play_through(guest, race)
    assert (await call(embedded, "login", guest, name="Ana", password=PASSWORD)).is_success
    lineup = await embedded.get(f"/api/v1/recaps/sealed/{race}", account)
    assert [one["game"] for one in lineup["attempts"]] == [guest.game]
