"""Quests, experience, achievements and seasons."""

from minearena.features.accounts.identity import Player, ViewerId
from minearena.features.clubs.narrowing import NarrowingQuery
from minearena.features.quests.overview import Honours, QuestBoard, Rewards
from minearena.features.quests.seasons import Season
from minearena.features.quests.service import Quests
from minearena.web.routing import Routes


class SeasonQuery(NarrowingQuery):
    month: str = ""


routes = Routes()


@routes.add("GET /api/v1/quests", "Your quests and achievements")
async def show_quests(player: Player, quests: Quests) -> QuestBoard:
    """`quests` are today's, and `weekly` is the week's. A quest's `mode` and `setup` say which game
    to start for it.
    """
    return await quests.board(player.id)


@routes.add("GET /api/v1/games/{id}/rewards", "What a game earned you")
async def show_rewards(player: Player, id: str, quests: Quests) -> Rewards:
    return await quests.rewards(player.id, id)


@routes.add("GET /api/v1/players/{id}/achievements", "A player's honours")
async def show_honours(id: str, quests: Quests) -> Honours:
    return await quests.honours(id)


@routes.add("GET /api/v1/season", "A month's table of experience")
async def show_season(query: SeasonQuery, viewer: ViewerId, quests: Quests) -> Season:
    """`month` is `YYYY-MM`, and is this month by default. `months` lists the seasons so far.
    `club` is a club's id, and keeps only its members.
    """
    return await quests.season(query.month, query, viewer)
