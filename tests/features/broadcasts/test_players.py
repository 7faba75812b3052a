"""A player's address gives no room that the friends list or the watch list would not."""

from tests.support import challenges, dailies, duels, tournaments
from tests.support.accounts import call, refusal
from tests.support.broadcasts import on_air
from tests.support.people import befriend, ignore, overview, step
from tests.support.player import eventually


async def rooms_of(server, player, viewer=None):
    broadcast = await on_air(server, f"player/{player.id}", viewer=viewer)
    return [game["room"] for game in broadcast["games"]]


async def is_seen(server, player, viewer=None):
    await on_air(server, f"player/{player.id}", lambda now: now["games"], viewer)
    assert await rooms_of(server, player, viewer) == [player.room]


async def is_no_longer_seen(server, player, viewer=None):
    broadcast = await on_air(server, f"player/{player.id}", lambda now: not now["games"], viewer)
    assert (broadcast["event"], broadcast["recent"]) == (None, [])


async def friend_of(server, player):
    friend = await server.guest("Friend")
    await befriend(player, friend)
    return friend


async def test_a_private_room_is_given_only_to_friends(server):
    player, _ = await server.game()
    await is_seen(server, player, await friend_of(server, player))
    assert await rooms_of(server, player) == []
    assert await rooms_of(server, player, await server.guest("Stranger")) == []


async def test_a_public_room_is_given_to_all_but_the_blocked_until_the_player_hides(embedded):
    player, _ = await embedded.game(public=True)
    friend, pest = await friend_of(embedded, player), await embedded.guest("Pest")
    await is_seen(embedded, player, pest)
    await ignore(player, pest, "blocked")
    await is_no_longer_seen(embedded, player, pest)
    response = await call(embedded, f"broadcasts/room/{player.room}", pest, method="GET")
    assert refusal(response)[1] == "blocked"
    await is_seen(embedded, player)
    await step(player, "PUT", "me/presence", hidden=True)
    for viewer in (None, friend):
        await is_no_longer_seen(embedded, player, viewer)


async def test_a_duel_is_kept_from_strangers_if_the_rival_hides(embedded):
    player, rival = await duels.duel(embedded)
    await is_seen(embedded, player)
    await step(rival, "PUT", "me/presence", hidden=True)
    await is_no_longer_seen(embedded, player)


async def test_a_tournament_by_link_is_shown_to_friends_without_its_id(embedded):
    event, (player, rival) = await tournaments.started(
        embedded, "Player", "Rival", format="knockout", public=False
    )
    friend = await friend_of(embedded, player)
    await event.begin(player, rival)
    await is_seen(embedded, player, friend)
    assert event.id not in str(await on_air(embedded, f"player/{player.id}", viewer=friend))
    assert await rooms_of(embedded, player) == []


async def test_a_daily_and_a_challenge_are_never_on_air(embedded):
    host = await challenges.unaided_host(embedded)
    link = await challenges.make_link(embedded, host)
    dailies.next_noon(embedded)
    daily, challenged = await embedded.player("Daily"), await embedded.player("Challenged")
    await dailies.begin(daily)
    await challenges.accept(challenged, link)
    for player in (daily, challenged):
        friend = await friend_of(embedded, player)
        await player.move("flag", *(await embedded.mines(player.room))[0])

        async def is_playing(friend=friend):
            return (await overview(friend))["friends"][0]["playing"]

        await eventually(is_playing)
        assert await rooms_of(embedded, player, friend) == []
        response = await call(embedded, f"broadcasts/room/{player.room}", friend, method="GET")
        assert refusal(response)[1] == "board_secret"
