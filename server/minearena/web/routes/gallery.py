"""Each player's progress through the rule variants."""

from starlette.routing import Route

ROUTES: list[Route] = []
