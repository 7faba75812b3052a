"""Arenas, knockouts and rounds."""

from starlette.routing import Route

ROUTES: list[Route] = []
