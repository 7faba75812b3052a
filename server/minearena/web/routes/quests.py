"""Quests, experience, achievements and seasons."""

from starlette.routing import Route

ROUTES: list[Route] = []
