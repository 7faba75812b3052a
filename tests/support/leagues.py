"""Clubs' leagues: playing for one, and a recount that shares no code with the server's."""

import json
import random
from collections import Counter
from datetime import date, timedelta

from sqlalchemy import select

from minearena.features.dailies.schedule import ONE_DAY, day_at
from minearena.store.tables import games, players, results
from tests.support import dailies
from tests.support.accounts import register
from tests.support.clubs import make_club, new_club
from tests.support.people import step

DEFAULT_RULES = {
    "boards": ["beginner", "intermediate", "expert", "variant"],
    "weekends": True,
    "dropped_days": 0,
    "handicap": False,
}
USUAL_MS = {"beginner": 14_000, "intermediate": 62_000, "expert": 190_000, "variant": 80_000}


def first_of_next_month(day):
    return (day.replace(day=1) + timedelta(days=31)).replace(day=1)


def next_month(server, hour=12, minute=0):
    """Moves the clock to its first day, and gives the date."""
    first = first_of_next_month(day_at(server.clock.now()))
    dailies.go_to(server, first, hour, minute)
    return first


async def play(player, seconds, challenge="beginner"):
    """Clears today's board in a little over that time, and gives the game's id."""
    await player.connect()
    await dailies.begin(player, challenge)
    player.server.clock.advance(seconds * 1000)
    game = (await dailies.finish(player))["game"]
    await player.socket.close()
    return game


async def league(club, viewer=None, **query):
    viewer = viewer or club.owner
    return await viewer.server.get(f"/api/v1/{club.path}/league", viewer, **query)


async def points(club, viewer=None, **query):
    """The table's lines, each as a rank, a name and points."""
    standings = (await league(club, viewer, **query))["standings"]
    return sorted((line["rank"], line["player"]["name"], line["points"]) for line in standings)


async def champions(club, viewer=None):
    months = (await step(viewer or club.owner, "GET", f"{club.path}/champions"))["months"]
    return {each["month"]: sorted(player["name"] for player in each["players"]) for each in months}


async def set_rules(club, **rules):
    return await step(club.owner, "PATCH", f"{club.path}/league", **rules)


async def seasoned_club(server, names=("Chorder", "Flagless", "Digger", "Corner", "Tiptoe")):
    """On the 19th of its second month, when some have played. Gives it, and its other members."""
    day = next_month(server)
    members = [await register(server, name) for name in names]
    club = await new_club(server, *members, owner="Sapper", name="Third floor")
    today = next_month(server) + 18 * ONE_DAY
    dailies.go_to(server, today, 12)
    ids, chance = [each.id for each in (club.owner, *members)], random.Random(4)
    day += 24 * ONE_DAY
    while day <= today:
        for number, (board, usual_ms) in enumerate(USUAL_MS.items()):
            playing = [each for each in ids if chance.random() < 0.8]
            if day == today:
                playing = ids[:4] if number < 2 else ids[1 : 5 - number]
            times = [
                usual_ms * chance.lognormvariate(ids.index(each) / 15, 0.3) for each in playing
            ]
            finishers = [
                dailies.finisher(int(time_ms), guest=False, player_id=each)
                for each, time_ms in zip(playing, times, strict=True)
            ]
            await dailies.fill_table(server, day, finishers, board, known=ids)
        day += ONE_DAY
    return club, members


async def take_part(server, player, rival):
    """Leaves a row in every table of leagues. The club is founded while the date is set back."""
    by_ms = 40 * 24 * 60 * dailies.MINUTE_MS
    server.clock.correct_date(-by_ms)
    club = await make_club(player, rival, name="Old hands")
    server.clock.correct_date(by_ms)
    await set_rules(club, handicap=True)
    await champions(club)


async def recount(server, member_ids, month, rules=DEFAULT_RULES):
    """By player's id, the rank and the points, from the stored games and the manual's words."""
    times = await _stored_times(server, member_ids)
    days = [month + timedelta(days=passed) for passed in range(31)]
    days = [day for day in days if day.month == month.month]
    days = [day for day in days if rules["weekends"] or day.isoweekday() <= 5]
    earned = Counter()
    for day in days:
        for board in rules["boards"]:
            scores = _scores(times, member_ids, day, board, rules["handicap"])
            for player, score in scores.items():
                earned[player, day] += sum(other >= score for other in scores.values())
    totals = {
        player: sum(sorted(earned[player, day] for day in days)[rules["dropped_days"] :])
        for player in member_ids
    }
    return {
        player: (1 + sum(other > total for other in totals.values()), total)
        for player, total in totals.items()
        if total
    }


async def _stored_times(server, member_ids):
    query = select(games.c.settings, results.c.player_id, results.c.played_ms, results.c.mistakes)
    query = query.select_from(results.join(games).join(players)).where(
        results.c.player_id.in_(member_ids),
        results.c.state == "cleared",
        results.c.held.is_(None),
        games.c.void.is_not(True),
        players.c.banned_until_ms == 0,
    )
    times = {}
    async with server.database.read() as connection:
        for settings, player, *score in await connection.execute(query):
            settings = json.loads(settings)
            if settings["mode"] == "daily":
                day, board = settings["fixture"].split("/")
                times[player, date.fromisoformat(day), board] = tuple(score)
    return times


def _scores(times, member_ids, day, board, handicap):
    scores = {each: times[each, day, board] for each in member_ids if (each, day, board) in times}
    pars = {}
    for player in scores if handicap else ():
        keys = [(player, day - timedelta(days=back), board) for back in range(1, 29)]
        if recent := [times[key][0] for key in keys if key in times][:9]:
            fastest = sorted(recent)[: (len(recent) + 2) // 3]
            pars[player] = sum(fastest) // len(fastest)
    for player, par in pars.items():
        time_ms, mistakes = scores[player]
        scores[player] = (time_ms * min(pars.values()) // par, mistakes)
    return scores
