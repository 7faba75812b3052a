"""Every table narrows to a club's members, at a cost that the other players do not raise."""

import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import Engine, event, insert

from minearena.features.challenges.tables import attempts
from minearena.features.quests.seasons import month_at
from minearena.features.quests.tables import season_scores
from minearena.features.rankings import ladders
from minearena.features.rankings.ratings import rating_ladder
from tests.support import challenges, dailies, rankings
from tests.support.accounts import PASSWORD, call, player_in, register
from tests.support.clubs import join_club, leave_club, new_club
from tests.support.moderation import Club as TwoOnEveryTable
from tests.support.moderation import act, moderator
from tests.support.people import befriend


async def test_every_table_ranks_a_clubs_members_among_themselves(server):
    both = await TwoOnEveryTable().open(server)
    first, second = both.first, both.second
    club = await new_club(server, public=True)
    await both.expect_everywhere(club=club.id)
    await join_club(club, second)
    await both.expect_everywhere(second, club=f" {club.id} ")
    assert (await dailies.table(server, both.day, second, club=club.id))["you"]["rank"] == 1
    assert (await dailies.table(server, both.day, first, club=club.id))["you"] is None
    assert (await rankings.leaderboard(server, caller=first, club=club.id))["you"] is None

    await join_club(club, first)
    await both.expect_everywhere(first, second, club=club.id)
    paged = await dailies.table(server, both.day, second, club=club.id, page=2, page_size=1)
    assert [entry["rank"] for entry in paged["entries"]] == [paged["you"]["page"]] == [2]
    await befriend(club.owner, second)
    await both.expect_everywhere(second, viewer=club.owner, club=club.id, friends=1)
    await leave_club(club, second)
    await both.expect_everywhere(viewer=club.owner, club=club.id, friends=1)
    await act(await moderator(server), f"players/{first.id}/ban", hours=1)
    await both.expect_everywhere(club=club.id)


async def test_equal_times_in_a_club_share_a_rank_across_its_pages(server):
    outsider, *members = await rankings.guests(server, 5)
    for player, time_ms in zip([outsider, *members], (5000, 6000, 7000, 7000, 8000), strict=True):
        await rankings.record(server, rankings.solo(server, player, time_ms))
    club = await new_club(server, *members)
    query = {"caller": members[3], "club": club.id, "page_size": 2}
    pages = [await rankings.leaderboard(server, page=n, **query) for n in (1, 2, 10_000_000)]
    lines = [(line["rank"], line["player"]["id"]) for page in pages for line in page["entries"]]
    assert lines == list(zip((1, 2, 2, 4), (member.id for member in members), strict=True))
    assert {(page["total"], page["you"]["rank"]) for page in pages} == {(4, 4)}


async def test_a_members_own_run_at_a_challenge_counts_though_they_played_it_as_a_guest(embedded):
    host, _ = await challenges.cleared_solo(embedded)
    link, guest = await challenges.make_link(embedded, host), await embedded.player("Ada")
    await challenges.accept(guest, link)
    await challenges.finish(embedded, guest)
    club = await new_club(embedded, guest)
    other = await new_club(embedded, owner="Other", public=True)
    await register(embedded, "Account")
    login = await call(embedded, "login", guest, name="Account", password=PASSWORD)
    account = player_in(embedded, login)
    table = await challenges.page(embedded, link, account, club=club.id)
    assert (table["total"], table["you"]["rank"]) == (1, 1)
    assert (await challenges.page(embedded, link, account, club=other.id))["total"] == 0


async def test_the_leaderboards_say_which_of_them_have_entries(server):
    ada, bob = await rankings.guests(server, 2)
    club = await new_club(server, ada)

    async def occupied(**query):
        tables = (await server.get("/api/v1/leaderboards", ada, **query))["tables"]
        return [tuple(table.values()) for table in tables]

    assert await occupied() == []
    await rankings.record(server, rankings.solo(server, bob, 9000))
    assert await occupied() == [("time", "beginner", True)]
    assert await occupied(club=club.id) == await occupied(friends=1) == []
    await rankings.record(server, rankings.duel_won(server, bob, ada))
    assert await occupied() == [("rating", "beginner", False), ("time", "beginner", True)]
    assert await occupied(club=club.id) == [("rating", "beginner", False)]


async def add_strangers(server, day, count, link):
    """They are ahead of every member, so a walk down a table's index would pass them all."""
    rows = [dailies.finisher(1000 + number) for number in range(count)]
    await dailies.fill_table(server, day, rows)
    ids, month = [row["player_id"] for row in rows], month_at(server.clock.now())
    ladder = rating_ladder("beginner", established=False)
    async with server.database.write() as connection:
        scores = [{"player_id": each, "month": month, "xp": 99_999} for each in ids]
        await connection.execute(insert(season_scores), scores)
        runs = [{"challenge_id": link, "player_id": each, "score": 1} for each in ids]
        await connection.execute(insert(attempts), runs)
        entries = [ladders.Entry(ladder, each, -3000, "game", 0) for each in ids]
        await ladders.keep_best(connection, entries)


async def steps_of(server, path, viewer, table="club_members", at_least=2, **query):
    """How many instructions SQLite runs for one request's statements that name the table."""
    statements, steps = [], []

    def note(_connection, _cursor, statement, parameters, *_):
        if table in statement:
            statements.append((statement, parameters))

    event.listen(Engine, "before_cursor_execute", note)
    try:
        await server.get(f"/api/v1/{path}", viewer, **query)
    finally:
        event.remove(Engine, "before_cursor_execute", note)
    with closing(sqlite3.connect(server.database.url.database)) as database:
        database.execute("SELECT 1 FROM players")
        database.set_progress_handler(lambda: steps.append(None), 1)
        for statement, parameters in statements:
            database.execute(statement, parameters).fetchall()
    assert len(statements) >= at_least
    return len(steps)


async def test_a_clubs_table_takes_no_more_work_when_others_fill_the_server(embedded):
    both = await TwoOnEveryTable().open(embedded)
    club = await new_club(embedded, both.first, both.second)
    paths = ("daily/today/beginner/leaderboard", "season", "leaderboards/rating/beginner")
    paths += ("leaderboards", f"challenges/{both.link}")
    before = [await steps_of(embedded, path, both.second, club=club.id) for path in paths]
    await add_strangers(embedded, both.day, 500, both.link)
    after = [await steps_of(embedded, path, both.second, club=club.id) for path in paths]
    assert after == pytest.approx(before, rel=0.2)


async def test_counting_a_league_takes_no_more_work_when_others_fill_the_server(embedded):
    both = await TwoOnEveryTable().open(embedded)

    async def steps_to_count(owner):
        club = await new_club(embedded, both.first, both.second, owner=owner)
        return await steps_of(embedded, f"{club.path}/league", both.second, "daily_attempts", 1)

    before = await steps_to_count("Early")
    await add_strangers(embedded, both.day, 500, both.link)
    assert await steps_to_count("Late") == pytest.approx(before, rel=0.2)
