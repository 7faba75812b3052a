"""Who of a club's members is online, asked less often the larger the club is."""

from typing import NamedTuple
from weakref import WeakKeyDictionary

from minearena.features.clubs.membership import club_topic
from minearena.features.clubs.overview import online_among
from minearena.features.leagues.league import League
from minearena.node.feature import Node

# So the asking costs the same small share of the server's time for a club of any size.
KEPT_MS_FOR_A_MEMBER = 5


class _Answer(NamedTuple):
    until_ms: int
    player_ids: list[str]


class OnlineMembers:
    def __init__(self, node: Node) -> None:
        self._node = node
        self._answers: WeakKeyDictionary[League, _Answer] = WeakKeyDictionary()

    async def of(self, league: League) -> list[str]:
        """Their ids. If they have changed, the club's other pages are told."""
        now_ms, before = self._node.clock.steady.now(), self._answers.get(league)
        if before and now_ms < before.until_ms:
            return [player for player in before.player_ids if player in league.members]
        online = sorted(await online_among(self._node, league.members))
        self._answers[league] = _Answer(now_ms + KEPT_MS_FOR_A_MEMBER * len(league.members), online)
        # Only of an arrival, which the arriver's own page brings to light.
        if before and not set(before.player_ids).issuperset(online):
            self._node.topics.announce(club_topic(league.club_id))
        return online
