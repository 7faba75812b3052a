"""Tournaments with casters."""

from tests.support import tournaments


async def ask_to_appoint(event, typed, organiser=None):
    path, headers = f"/api/v1/{event.path}/casters", (organiser or event.organiser).headers
    return await event.server.http.post(path, headers=headers, json={"player": typed})


async def appoint(event, caster, organiser=None):
    response = await ask_to_appoint(event, caster.id, organiser)
    assert response.is_success, response.text


async def dismiss(event, caster, caller=None):
    await event.do(f"casters/{caster.id}", caller, method="DELETE")


async def cast_event(server, *names, **fields):
    """A running tournament, its caster, and entrants who joined after the appointment."""
    event = await tournaments.create(server, **fields)
    caster = await tournaments.account(server, "Voice")
    await appoint(event, caster)
    racers = await event.enter(*names)
    await event.do("start")
    await event.reaches("running")
    return event, caster, racers


async def take_part(server, player, rival):
    """Leaves a tournament that `player` casts and `rival` has entered."""
    event = await tournaments.create(server, player)
    await appoint(event, player)
    await event.do("join", rival)
