"""Plugs quests, experience, achievements and seasons into a node."""

from minearena.common.errors import RefusalError
from minearena.common.identifiers import is_id
from minearena.common.text import gettext
from minearena.features.clubs.narrowing import NarrowingQuery, players_meant
from minearena.features.quests import overview, progress, seasons, tables
from minearena.features.rankings.profiles import require_player
from minearena.node.feature import Hooks, Node, Service, export_of


class Quests(Service):
    def __init__(self, node: Node) -> None:
        super().__init__(node)
        self._database, self._clock = node.database, node.clock
        self.hooks = Hooks(
            on_result=[progress.record],
            on_void=[progress.void],
            on_hold=[progress.follow_hold],
            on_delete=[progress.forget],
            exports={
                "quest_progress": export_of(tables.progress),
                "quest_games": export_of(tables.credited_games),
                "quest_held_games": export_of(tables.held_games),
                "season_scores": export_of(tables.season_scores),
            },
        )

    async def board(self, player_id: str) -> overview.QuestBoard:
        async with self._database.snapshot() as connection:
            return await overview.board_of(connection, player_id, self._clock.now())

    async def honours(self, player_id: str) -> overview.Honours:
        async with self._database.snapshot() as connection:
            await require_player(connection, player_id)
            return await overview.honours_of(connection, player_id, self._clock.now())

    async def rewards(self, player_id: str, game_id: str) -> overview.Rewards:
        if not is_id(game_id):
            raise RefusalError("no_such_game", gettext("That is not the id of a game."))
        async with self._database.snapshot() as connection:
            return await overview.rewards_of(connection, player_id, game_id)

    async def season(
        self, month_text: str, query: NarrowingQuery, viewer_id: str | None
    ) -> seasons.Season:
        now_ms = self._clock.now()
        month = seasons.read_month(month_text, now_ms)
        async with self._database.snapshot() as connection:
            among = await players_meant(
                connection, viewer_id, club_id=query.club, friends=query.friends
            )
            return await seasons.season_table(
                connection, month, query.paging, now_ms, viewer_id=viewer_id, among=among
            )
