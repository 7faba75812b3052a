"""Only the embedded replay may be framed."""


async def test_the_embed_may_be_framed_and_sets_no_cookie(server):
    headers = (await server.http.get("/embed/anything")).headers
    assert headers["content-type"].startswith("text/html")
    assert "frame-ancestors" not in headers["content-security-policy"]
    assert not {"x-frame-options", "set-cookie"} & headers.keys()
    assert headers["x-content-type-options"] == "nosniff"


async def test_no_address_that_looks_like_it_may(server):
    embed = (await server.http.get("/embed/a")).text
    folder = embed.partition('href="')[2].partition("logo.svg")[0]
    alike = "/embed /embed/ /embed/a/ /embed/a/b /embed/a%2Fb /embed/..%2Fme /Embed/a /embedded/a"
    others = "/g/a/embed/a /?/embed/a /api/v1/embed/a /embed//a /watch /g/a/replay"
    for path in [*alike.split(), *others.split(), f"{folder}features/clips/embed.html"]:
        headers = (await server.http.get(path)).headers
        assert "frame-ancestors 'none'" in headers["content-security-policy"], path
        assert headers["x-frame-options"] == "DENY"
    assert (await server.http.post("/embed/a")).headers["x-frame-options"] == "DENY"
