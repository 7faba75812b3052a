"""Friends, blocks, and who is online."""

from starlette.routing import Route

ROUTES: list[Route] = []
