import re
from html import unescape

import pytest

from minearena.common.resources import resource_folder
from tests.support.hosting import reconfigure


def tag(page, name):
    return unescape(re.search(f'property="og:{name}" content="([^"]*)"', page.text)[1])


@pytest.mark.parametrize(
    ("path", "title"), [("/r/BCDFGH", "Join my"), ("/c/any", "beat my time"), ("/", "Minearena")]
)
async def test_a_pasted_link_has_a_preview_with_a_picture(embedded, path, title):
    page = await embedded.http.get(path)
    assert title in tag(page, "title")
    assert (await embedded.http.get(tag(page, "image"))).content.startswith(b"\x89PNG")


async def test_a_general_preview_names_the_server_and_not_the_software(embedded):
    await reconfigure(embedded, name="Pit {Crew}")
    for path, title in (("/g/any", "A game on Pit {Crew}"), ("/p/any", "A player on Pit {Crew}")):
        assert tag(await embedded.http.get(path), "title") == title


async def test_the_host_header_stays_text_in_a_preview(embedded):
    page = await embedded.http.get("/", headers={"Host": 'a"><b>/static/'})
    assert "<b>" not in page.text
    assert tag(page, "image").startswith('http://a"><b>/static//static/')


async def test_a_rooms_qr_code_is_a_picture_and_needs_a_real_code(embedded):
    pictures = [
        await embedded.http.get(f"/api/v1/rooms/{code}/qr")
        for code in ("BCDFGH", "bcdfgh", "BCDFGJ")
    ]
    assert pictures[0].headers["content-type"] == "image/svg+xml"
    assert pictures[0].content == pictures[1].content != pictures[2].content
    assert (await embedded.http.get("/api/v1/rooms/no/qr")).is_client_error


async def test_generated_type_declarations_are_not_served(embedded):
    [folder] = re.findall(r'src="([^"]*)/main\.js"', (await embedded.http.get("/")).text)
    assert (await embedded.http.get(f"{folder}/net/api.js")).is_success
    assert (resource_folder("client") / "net" / "schema.d.ts").exists()
    for name in ("schema.d.ts", "schema.js"):
        assert (await embedded.http.get(f"{folder}/net/{name}")).status_code == 404
