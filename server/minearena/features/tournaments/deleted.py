"""Lets other features find what they still keep of a deleted tournament."""

from sqlalchemy import ColumnElement, exists

from minearena.features.tournaments.tables import tournaments


def is_gone(tournament_id: ColumnElement[str]) -> ColumnElement[bool]:
    return ~exists().where(tournaments.c.id == tournament_id)
