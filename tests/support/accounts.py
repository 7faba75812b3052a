"""Registering and logging in, as a program does: by bearer token, with no cookie."""

from sqlalchemy import select

from minearena.store.tables import metadata
from tests.support.player import Player

PASSWORD = "eight mines in a row"


async def call(server, path, player=None, *, method="POST", headers=None, **body):
    headers = (player.headers if player else {}) | (headers or {})
    response = await server.http.request(method, f"/api/v1/{path}", headers=headers, json=body)
    server.http.cookies.clear()
    return response


def refusal(response):
    return response.status_code, response.json().get("error", {}).get("code")


def player_in(server, response):
    assert response.is_success, response.text
    answer = response.json()
    player = Player(server, answer["player"], answer["token"])
    player.codes = answer.get("recovery_codes")
    return player


async def register(server, name="Racer", guest=None):
    return player_in(server, await call(server, "accounts", guest, name=name, password=PASSWORD))


async def log_in(server, name="Racer", password=PASSWORD):
    return player_in(server, await call(server, "login", name=name, password=password))


async def api_token(server, owner, label="Bot"):
    made = (await call(server, "me/tokens", owner, label=label)).json()
    program = Player(server, {"id": owner.id, "name": owner.name}, made["token"])
    program.token_id = made["id"]
    return program


async def whoami(server, player):
    return (await server.get("/api/v1/me", player))["player"]


async def tables_holding(server, text):
    """The names of the tables in which any column holds this text."""
    async with server.database.read() as connection:
        return {
            table.name
            for table in metadata.sorted_tables
            for row in await connection.execute(select(table))
            if any(text in str(value) for value in row)
        }
