from tests.support.clubs import new_club, remove_member, roles_in


async def test_a_guest_joins_by_the_link(server):
    ada = await server.guest("Ada")
    club = await new_club(server, ada)
    assert await roles_in(club, ada) == {"Owner": "owner", "Ada": "member"}
    await remove_member(club, ada)
    assert await roles_in(club) == {"Owner": "owner"}
