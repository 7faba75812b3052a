"""Reports, and the moderators' actions."""

from starlette.routing import Route

ROUTES: list[Route] = []
