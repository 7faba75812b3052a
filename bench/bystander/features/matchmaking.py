"""The list of who waits for a duel, which every home page asks for."""

from bench.bystander.request_loads import API, as_veterans

as_veterans(f"GET {API}/queue")
