"""Whatever happens, on whichever node, each month equals a recount from the stored games."""

import random

import pytest

from minearena.features.dailies.schedule import ONE_DAY, day_at
from minearena.features.leagues import cache
from tests.support import dailies
from tests.support.accounts import PASSWORD, call, player_in, register, tables_holding
from tests.support.clubs import join_club, leave_club, make_club, new_club
from tests.support.leagues import (
    DEFAULT_RULES,
    first_of_next_month,
    league,
    next_month,
    play,
    points,
    recount,
    set_rules,
)
from tests.support.moderation import act, mark, moderator, release
from tests.support.people import step
from tests.support.rankings import guests
from tests.support.servers import LoopServer

BOARDS = ["beginner", "intermediate"]


class Story:
    """Does things at random, and keeps its own note of each month's members and rules."""

    def __init__(self, server, seed):
        self.server = server
        self.chance = random.Random(seed)
        self.months, self.rules = {}, DEFAULT_RULES
        self.tried, self.banned = set(), set()
        # Games, each with its player.
        self.standing, self.held = {}, {}

    async def begin(self):
        last_days = first_of_next_month(next_month(self.server)) - 3 * ONE_DAY
        dailies.go_to(self.server, last_days, 12)
        self.warden = await moderator(self.server)
        self.guests = [await self.server.guest(f"Friend {letter}") for letter in "ABCD"]
        self.members = set(self.guests[:3])
        self.club = await new_club(self.server, *self.members)
        self.members.add(self.club.owner)

    @property
    def today(self):
        return day_at(self.server.clock.now())

    async def plays(self):
        player = self.chance.choice([self.club.owner, *self.guests])
        attempt = (player, self.today, self.chance.choice(BOARDS))
        if attempt not in self.tried and player not in self.banned:
            self.tried.add(attempt)
            self.standing[await play(player, self.chance.randint(40, 200), attempt[2])] = player

    async def holds(self):
        if self.standing:
            game = self.chance.choice(list(self.standing))
            self.held[game] = self.standing.pop(game)
            await mark(self.server, self.held[game], game)

    async def releases(self):
        if self.held:
            game = self.chance.choice(list(self.held))
            self.standing[game] = self.held.pop(game)
            await release(self.warden, self.standing[game], game)

    async def voids(self):
        if self.standing:
            game = self.chance.choice(list(self.standing))
            del self.standing[game]
            await act(self.warden, f"games/{game}/void")

    async def bans_or_unbans(self):
        if self.banned:
            await act(self.warden, f"players/{self.banned.pop().id}/unban")
        else:
            self.banned.add(player := self.chance.choice(self.guests))
            await act(self.warden, f"players/{player.id}/ban", hours=None)

    async def joins_or_leaves(self):
        player = self.chance.choice(self.guests)
        if player not in self.banned:
            await (leave_club if player in self.members else join_club)(self.club, player)
            self.members ^= {player}

    async def changes_the_rules(self):
        self.rules = {
            "boards": self.chance.sample(BOARDS, self.chance.randint(1, 2)),
            "weekends": self.chance.random() < 0.7,
            "dropped_days": self.chance.randint(0, 10),
            "handicap": self.chance.random() < 0.6,
        }
        await set_rules(self.club, **self.rules)

    async def check(self):
        """Gives how many lines it compared."""
        self.months[self.today.replace(day=1)] = ([each.id for each in self.members], self.rules)
        lines, winners = 0, {}
        for month, (members, rules) in self.months.items():
            expected = await recount(self.server, members, month, rules)
            standings = (await league(self.club, month=f"{month:%Y-%m}"))["standings"]
            found = {line["player"]["id"]: (line["rank"], line["points"]) for line in standings}
            assert found == expected
            lines += len(found)
            if expected and month < self.today.replace(day=1):
                winners[f"{month:%Y-%m}"] = {id for id, (rank, _) in expected.items() if rank == 1}
        months = (await step(self.club.owner, "GET", f"{self.club.path}/champions"))["months"]
        assert {each["month"]: {one["id"] for one in each["players"]} for each in months} == winners
        return lines


@pytest.mark.parametrize("seed", [1, 2])
async def test_a_random_story_across_a_months_end(server, seed):
    story = Story(server, seed)
    await story.begin()
    rare = [story.holds, story.releases, story.voids, story.bans_or_unbans, story.changes_the_rules]
    happenings = [*[story.plays] * 9, *[story.joins_or_leaves] * 2, *rare]
    lines = 0
    for day in range(6):
        for happen in story.chance.choices(happenings, k=12):
            await happen()
            lines += await story.check()
        if day == 4:
            await server.restart()
        dailies.next_noon(server)
    assert len(story.months) == 2
    assert lines > 50


async def test_a_node_sees_at_once_what_another_has_stored(
    deployed, workers, postgres_url, redis_url
):
    next_month(deployed)
    ben, warden = await deployed.guest("Ben"), await moderator(deployed)
    club = await new_club(deployed, ben, owner="Ada")
    async with LoopServer(postgres_url, workers, deployed.clock, redis_url=redis_url) as other:

        async def seen_there():
            table = await other.get(f"/api/v1/{club.path}/league", ben)
            return [(line["player"]["name"], line["points"]) for line in table["standings"]]

        assert await seen_there() == []
        game = await play(club.owner, 20)
        assert await seen_there() == [("Ada", 1)]
        await play(ben, 40)
        assert await seen_there() == [("Ada", 2), ("Ben", 1)]
        await act(warden, f"games/{game}/void")
        assert await seen_there() == [("Ben", 1)]
        await set_rules(club, boards=["expert"])
        assert await seen_there() == []


async def test_a_change_that_bears_an_earlier_time_is_not_missed(embedded):
    next_month(embedded)
    ben = await embedded.guest("Ben")
    club = await new_club(embedded, ben, owner="Ada")
    embedded.clock.advance(60 * dailies.MINUTE_MS)
    await play(club.owner, 20)
    assert await points(club) == [(1, "Ada", 1)]
    embedded.clock.correct_date(-30 * dailies.MINUTE_MS)
    await play(ben, 40)
    assert await points(club) == [(1, "Ada", 2), (2, "Ben", 1)]


async def test_a_league_that_was_pushed_out_of_memory_is_counted_again(embedded, monkeypatch):
    monkeypatch.setattr(cache, "MAX_SIZE", 1)
    next_month(embedded)
    ben = await embedded.guest("Ben")
    clubs = [await new_club(embedded, ben, owner=owner) for owner in ("Ada", "Cyd")]
    await play(ben, 20)
    assert [await points(club) for club in clubs * 2] == [[(1, "Ben", 1)]] * 4


async def test_a_deleted_champion_gives_way_and_a_deleted_club_takes_its_league(server):
    month = f"{next_month(server):%Y-%m}"
    ben = await register(server, "Ben")
    club = await new_club(server, ben, owner="Ada")
    await play(ben, 20)
    await play(club.owner, 40)
    await set_rules(club, dropped_days=1)
    next_month(server)
    exported = await server.get("/api/v1/me/export", ben)
    assert exported["league_trophies"] == [{"club_id": club.id, "month": month, "points": 2}]
    await step(ben, "POST", "me/delete", password=PASSWORD)
    assert not {"league_spells", "league_months"} & await tables_holding(server, ben.id)
    (won,) = (await step(club.owner, "GET", f"{club.path}/champions"))["months"]
    assert ([player["name"] for player in won["players"]], won["points"]) == (["Ada"], 1)
    await step(club.owner, "DELETE", club.path, name=club.name)
    assert (await server.get("/api/v1/me/export", club.owner))["league_spells"] == []


async def log_in_from(server, guest, name="Benedict"):
    return player_in(server, await call(server, "login", guest, name=name, password=PASSWORD))


async def test_a_guest_who_logs_in_plays_on_as_the_account(server):
    next_month(server)
    elsewhere = await make_club(await register(server, "Benedict"))
    guest = await server.guest("Ben")
    club = await new_club(server, guest, owner="Ada")
    await play(guest, 20)
    await play(club.owner, 40)
    assert await points(elsewhere) == []
    account = await log_in_from(server, guest)
    assert await points(club) == [(1, "Benedict", 2), (2, "Ada", 1)]
    assert await points(elsewhere) == [(1, "Benedict", 1)]
    today = (await step(account, "GET", f"{club.path}/today"))["today"]
    assert (today["waiting"], today["played"][0]["results"][0]["place"]) == ([], 1)
    await play(account, 60, "intermediate")
    assert await points(club) == [(1, "Benedict", 3), (2, "Ada", 1)]


async def test_a_guests_better_time_replaces_no_attempt_of_the_accounts(server):
    next_month(server)
    account, first, second = await register(server, "Benedict"), *await guests(server, 2)
    club = await new_club(server, account, owner="Ada")
    for board, slow in (("beginner", account), ("intermediate", first)):
        await play(club.owner, 100, board)
        await play(slow, 200, board)
        await play(second, 50, board)
    await log_in_from(server, first)
    await log_in_from(server, second)
    assert await points(club) == [(1, "Ada", 4), (2, "Benedict", 2)]


async def test_logging_in_changes_no_past_month(server):
    month = next_month(server)
    account, guest = await register(server, "Benedict"), await server.guest("Ben")
    club = await new_club(server, account, guest, owner="Ada")
    await play(guest, 20)
    next_month(server)
    await log_in_from(server, guest)
    assert await points(club, month=f"{month:%Y-%m}") == [(1, "Ben", 1)]


async def test_fair_play_follows_the_points_that_a_guest_brought(server):
    next_month(server)
    account, guest = await register(server, "Benedict"), await server.guest("Ben")
    club, warden = await new_club(server, guest, owner="Ada"), await moderator(server)
    game = await play(guest, 20)
    await play(guest, 60, "intermediate")
    await log_in_from(server, guest)
    assert await points(club) == [(1, "Benedict", 2)]
    await act(warden, f"games/{game}/void")
    assert await points(club) == [(1, "Benedict", 1)]
    await act(warden, f"players/{account.id}/ban", hours=None)
    assert await points(club) == []
