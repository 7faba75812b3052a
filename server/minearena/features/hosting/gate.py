"""Who gets an answer from an invite-only server. A route that is not named here is closed.

The socket needs a token on any server, and the client's files hold nothing of a player's.
"""

from starlette.requests import Request

from minearena.features.accounts.identity import Identity

FOR_STRANGERS = frozenset(
    {
        "GET /healthz",
        "GET /readyz",
        # It has a rule of its own.
        "GET /metrics",
        # It tells strangers only that they are nobody.
        "GET /api/v1/me",
        "POST /api/v1/login",
        "POST /api/v1/logout",
        "POST /api/v1/recover",
        "POST /api/v1/recover/link",
        "POST /api/v1/recover/link/check",
        "POST /api/v1/invitations/check",
        "POST /api/v1/invitations/accept",
    }
)

# A ban is how someone is put out. They may still secure their account, take their data, or leave.
FOR_THE_BANNED = frozenset(
    {
        "GET /api/v1/me/account",
        "GET /api/v1/me/export",
        "POST /api/v1/me/password",
        "POST /api/v1/me/delete",
        "POST /api/v1/logout/others",
        "DELETE /api/v1/me/devices/{id}",
    }
)


async def keep_strangers_out(request: Request, identity: Identity) -> None:
    address = request.state.operation.address
    if address not in FOR_STRANGERS:
        await identity.require_member(even_if_banned=address in FOR_THE_BANNED)
