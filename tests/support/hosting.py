"""Invite-only servers, their invitations, and the operator's commands."""

import asyncio
from dataclasses import replace

from sqlalchemy import select

from minearena.cli.main import main
from minearena.features.accounts.recovery_links import make_link
from minearena.features.accounts.tables import devices
from tests.support.accounts import call, player_in
from tests.support.moderation import moderator
from tests.support.people import step
from tests.support.player import eventually


async def reconfigure(server, **flags):
    """As the operator does, by a restart with other flags."""
    server.config = replace(server.config, **flags)
    await server.restart()


async def make_private(server, **flags):
    """Gives the server's operator, who registered while it was open."""
    operator = await moderator(server, "Operator")
    await reconfigure(server, invite_only=True, **flags)
    return operator


async def invite(operator, **terms):
    return await step(operator, "POST", "host/invitations", **terms)


async def try_to_accept(server, invitation, name="Friend", caller=None):
    return await call(server, "invitations/accept", caller, invite=invitation, name=name)


async def accept(server, invitation, name="Friend"):
    return player_in(server, await try_to_accept(server, invitation, name))


async def recovery_link(server, account):
    async with server.database.write() as connection:
        _, path = await make_link(connection, account.id, server.clock.now())
    return server.url + path


async def command(server, capsys, *arguments, status=0):
    """Runs it beside the server, and gives what it printed."""
    url = server.database.url.render_as_string(hide_password=False)
    assert await asyncio.to_thread(main, [*arguments, "--database-url", url]) == status
    return "".join(capsys.readouterr())


async def stored_devices(server):
    async with server.database.read() as connection:
        return (await connection.execute(select(devices))).all()


async def take_part(server, player, rival):
    """Leaves a row in every table of hosting, and a recovery link and a device for `player`."""
    operator = await moderator(server, "Operator")
    await step(operator, "PUT", "about", text="Be kind.")
    await accept(server, (await invite(operator))["link"], "Invited")
    await recovery_link(server, player)
    await eventually(lambda: stored_devices(server))
