"""The cards of a public club, and of a club's link. A private club's own pages have none."""

from minearena.common.text import gettext, ngettext, verbatim
from minearena.features.clubs.invites import club_invited_to
from minearena.features.clubs.membership import find_club, size_of
from minearena.features.leagues.months import month_at
from minearena.features.leagues.service import Leagues
from minearena.features.previews.card import MAX_ROWS, Card, Row, points_in_words
from minearena.node.feature import Node


async def club_card(node: Node, club_id: str) -> Card | None:
    async with node.database.read() as connection:
        club = await find_club(connection, club_id)
        if club is None or not club.public:
            return None
        members = await size_of(connection, club.id)
    league = await node.service(Leagues).cache.get(club.id, month_at(node.clock.now()))
    top = [standing for standing in league.top(MAX_ROWS) if standing.points]
    rows = tuple(
        Row(each.rank, each.player.name, points_in_words(each.points), each.points / top[0].points)
        for each in top
    )
    detail = ngettext(
        "This month's Minesweeper league, with {count} member.",
        "This month's Minesweeper league, with {count} members.",
        count=members,
    )
    return Card(verbatim(club.name), detail, gettext("A Minesweeper club"), rows)


async def invitation_card(node: Node, invite: str) -> Card | None:
    """Only the name, which the link's holder is about to be shown anyway."""
    async with node.database.read() as connection:
        club = await club_invited_to(connection, invite, node.clock.now())
    if club is None:
        return None
    return Card(
        gettext("Join {club}", club=club.name),
        gettext("Play the daily Minesweeper with us, and climb our league."),
        gettext("Join our Minesweeper club"),
    )
