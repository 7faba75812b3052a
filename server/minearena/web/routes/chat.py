"""Chat in rooms, tournaments and the lobby."""

from starlette.routing import Route

ROUTES: list[Route] = []
