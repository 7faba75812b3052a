"""The built-in opponents."""

from starlette.routing import Route

ROUTES: list[Route] = []
