"""Challenge links. Until a viewer has finished one, they get counts and times only."""

from msgspec import Struct
from msgspec.structs import asdict
from sqlalchemy import literal, select

from minearena.common.clock import Clock
from minearena.engine.match import views
from minearena.engine.protocol.outgoing import PlayerName, SettingsView
from minearena.features.accounts.identity import Player, ViewerId
from minearena.features.challenges.aids import Aid
from minearena.features.challenges.attempts import has_seen_board
from minearena.features.challenges.comparison import Comparison, compare, finished_run
from minearena.features.challenges.former_guests import entrant_of
from minearena.features.challenges.ghost import Ghost
from minearena.features.challenges.links import require_challenge, topic_of
from minearena.features.challenges.overview import OwnChallenges, challenges_of, keep
from minearena.features.challenges.service import Challenges
from minearena.features.clubs.narrowing import NarrowingQuery, players_meant
from minearena.features.games.routes import UnseenGame
from minearena.store.database import Database
from minearena.store.former_guests import names_in_game
from minearena.web.query import PageQuery
from minearena.web.routing import Routes


class NewChallenge(Struct):
    id: str
    aids: list[Aid]


class Spoiler(Struct):
    spoils: bool


class ChallengePage(Comparison):
    id: str
    challenger: PlayerName
    challenger_aids: list[Aid]
    challenger_held: bool
    saw_board: bool
    settings: SettingsView
    ghost: Ghost
    page: int
    page_size: int
    topic: str


routes = Routes()


@routes.add("GET /api/v1/challenges", "Your challenges")
async def list_challenges(player: Player, query: PageQuery, database: Database) -> OwnChallenges:
    """The latest comes first. `part` says whether you sent it, played it, or kept it for later."""
    async with database.snapshot() as connection:
        return await challenges_of(connection, player.id, query.paging)


@routes.add("GET /api/v1/challenges/{id}", "A challenge, its ghost and its table")
async def show_challenge(
    id: str, query: NarrowingQuery, viewer: ViewerId, database: Database
) -> ChallengePage:
    """`attempt` is the caller's own. An entry's `game` is null until the caller has finished. If
    the caller's run is held, `you` is null and `held` says why. `aids` lists the help that a run
    had, which ranks it below all unaided runs. `club` is a club's id, and keeps only its members.

    The `ghost` is the challenger's progress. `opened[i]` is the count of open cells at
    `i * interval_ms`, and each of `freezes` is `[from_ms, until_ms]`. It is sampled by the clock,
    at most ten times a second and 600 times in all, because a sample for each click would give away
    the 3BV.
    """
    async with database.snapshot() as connection:
        among = await players_meant(connection, viewer, club_id=query.club, friends=query.friends)
        challenge = await require_challenge(connection, id)
        (challenger,), _ = await names_in_game(connection, [challenge.challenger])
        source = await finished_run(connection, id, challenge.challenger)
        assert source is not None
        entrant = viewer and await entrant_of(connection, id, viewer)
        if among is not None and entrant and entrant != viewer:
            # The viewer played it as a guest, and that run counts as theirs.
            stand_in = select(literal(entrant)).where(literal(viewer).in_(among))
            among = stand_in.union_all(select(among.subquery()))
        table = await compare(connection, id, entrant, query.paging, among=among)
        saw_board = viewer is not None and await has_seen_board(connection, id, viewer)
    for entry in table.entries:
        if entry.player.id == challenger.id:
            entry.player = challenger
    return ChallengePage(
        **asdict(table),
        id=challenge.id,
        challenger=challenger,
        challenger_aids=source.aids,
        challenger_held=source.held is not None,
        saw_board=saw_board,
        settings=views.settings_view(challenge.settings),
        ghost=challenge.ghost,
        page=query.page,
        page_size=query.page_size,
        topic=topic_of(challenge.id),
    )


@routes.add("POST /api/v1/challenges/{id}/keep", "Put a challenge on your list, to play later")
async def keep_challenge(player: Player, id: str, database: Database, clock: Clock) -> None:
    async with database.write() as connection:
        challenge = await require_challenge(connection, id)
        await keep(connection, challenge.id, player.id, clock.now())


@routes.add("POST /api/v1/games/{id}/challenge", "Make a challenge link of a game that you cleared")
async def make_challenge(
    player: Player, game: UnseenGame, challenges: Challenges, database: Database
) -> NewChallenge:
    """The same game always gives you the same link, which is `/c/` and the `id`. `aids` lists the
    help that your own run had.
    """
    link = await challenges.link(game, player.id)
    async with database.read() as connection:
        run = await finished_run(connection, link, await entrant_of(connection, link, player.id))
    return NewChallenge(link, run.aids if run else [])


@routes.add(
    "GET /api/v1/games/{id}/spoiler",
    "Whether looking at a game would mark your attempt at a challenge",
)
async def show_spoiler(game: UnseenGame, viewer: ViewerId, challenges: Challenges) -> Spoiler:
    """Asking marks nothing."""
    return Spoiler(bool(await challenges.spoiled_by(game, viewer)))
