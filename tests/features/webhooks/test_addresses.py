"""The rule is a pure function, and nothing here opens a connection."""

import re
from urllib.parse import urlsplit

import httpx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minearena.common.errors import RefusalError
from minearena.features.webhooks.addresses import read_address
from tests.support.webhooks import DISCORD_PATH, SECRET, SLACK_PATH

DISCORD = f"https://discord.com{DISCORD_PATH}"
SLACK = f"https://hooks.slack.com{SLACK_PATH}"
CALLED_AT_DISCORD = f"https://discord.com/api/v10/webhooks/123456789012345678/{SECRET}?wait=true"
OTHER = "https://chat.example.org"


def refusal_of(typed, origins=()):
    with pytest.raises(RefusalError) as refused:
        read_address(typed, origins)
    assert SECRET not in repr(refused.value)
    return refused.value


@pytest.mark.parametrize(
    "typed",
    [
        DISCORD,
        f"  {DISCORD}\n",
        f"<{DISCORD}>",
        f"“{DISCORD}”.",
        f"{DISCORD}/",
        f"{DISCORD}/slack",
        f"{DISCORD}?wait=false#top",
        f"discord.com{DISCORD_PATH}",
        f"HTTPS://Discord.COM:443{DISCORD_PATH}",
        f"https://canary.discordapp.com{DISCORD_PATH}",
        DISCORD.replace("/api/", "/api/v6/"),
        CALLED_AT_DISCORD,
    ],
)
def test_every_usual_way_to_paste_a_discord_webhook_calls_the_same_url(typed):
    address = read_address(typed)
    assert (address.service, address.url) == ("discord", CALLED_AT_DISCORD)


def test_a_discord_webhook_keeps_its_thread_and_the_last_character_of_its_token():
    address = read_address(f"{DISCORD}_-?wait=false&thread_id=42")
    assert address.url.endswith(f"{SECRET}_-?wait=true&thread_id=42")


@pytest.mark.parametrize("host", ["hooks.slack.com", "hooks.slack-gov.com"])
def test_a_slack_webhook_is_called_as_it_is(host):
    address = read_address(f" https://{host}{SLACK_PATH}/ ")
    assert (address.service, address.url) == ("slack", f"https://{host}{SLACK_PATH}")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (f"http://discord.com{DISCORD_PATH}", "only over https"),
        (f"http://hooks.slack.com:443{SLACK_PATH}", "only over https"),
        (f"https://discord.com:8443{DISCORD_PATH}", "usual port"),
        (f"https://discord.com@example.org{DISCORD_PATH}", "user name"),
        (f"https://me:word@discord.com{DISCORD_PATH}", "user name"),
        (f"https://example.org\\@discord.com{DISCORD_PATH}", "user name"),
        (f"https://discord.com.example.org{DISCORD_PATH}", "that host"),
        (f"https://notdiscord.com{DISCORD_PATH}", "that host"),
        (f"https://cdn.discord.com{DISCORD_PATH}", "that host"),
        (f"https://discord.com.{DISCORD_PATH}", "that host"),
        (f"https://slack.com{SLACK_PATH}", "that host"),
        (f"https://example.org#@discord.com{DISCORD_PATH}", "that host"),
        (f"https://example.org?@discord.com{DISCORD_PATH}", "that host"),
        (f"https://example.org/{DISCORD}", "that host"),
        (f"http://127.0.0.1:8000{DISCORD_PATH}", "that host"),
        (f"https://[::1]{DISCORD_PATH}", "that host"),
        (f"https://192.0.2.1{DISCORD_PATH}", "that host"),
        (SECRET, "that host"),
        ("https://discord.com/channels/1/2", "not a webhook's"),
        (f"{DISCORD}/../../../users/@me", "not a webhook's"),
        (f"{DISCORD}%2F..%2Fx", "not a webhook's"),
        (f"{DISCORD}/messages/1", "not a webhook's"),
        (f"https://discord.com{SLACK_PATH}", "not a webhook's"),
        (f"https://hooks.slack.com/triggers/T1/2/{SECRET}", "not an incoming webhook's"),
    ],
)
def test_any_other_host_or_path_is_refused_with_its_cause(typed, cause):
    refusal = refusal_of(typed)
    assert refusal.code == "webhook_not_allowed"
    assert cause in refusal.message


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("  ", "empty"),
        (DISCORD + "x" * 500, "at most 500"),
        (f"ftp://discord.com{DISCORD_PATH}", "begins with https"),
        (f"https://d\u0456scord.com{DISCORD_PATH}", "another character"),
        (f"https://hoo\u212as.slack.com{SLACK_PATH}", "another character"),
        (f"https://discord\u3002com{DISCORD_PATH}", "another character"),
        (f"https://disc\tord.com{DISCORD_PATH}", "another character"),
        (f"https://discord.com\\.example.org{DISCORD_PATH}", "another character"),
        (f"{DISCORD}\r\nHost: example.org", "another character"),
        (f"{DISCORD}\x00", "another character"),
        (f"https://discord.com:0{DISCORD_PATH}", "port"),
    ],
)
def test_what_is_no_address_is_refused_with_its_cause(typed, cause):
    refusal = refusal_of(typed)
    assert refusal.code == "bad_webhook"
    assert cause in refusal.message


@pytest.mark.parametrize(
    ("path", "service"),
    [(DISCORD_PATH, "discord"), (SLACK_PATH, "slack"), (f"/hooks/{SECRET}?room=a", "other")],
)
def test_at_an_origin_that_the_operator_allows_the_path_tells_the_format(path, service):
    address = read_address(f"https://Chat.example.org:443{path}", [OTHER])
    assert (address.service, address.url) == (service, OTHER + path)
    assert SECRET[-4:] not in address.hint + repr(address)


@pytest.mark.parametrize(
    "origin", ["http://chat.example.org", f"{OTHER}:444", f"{OTHER}.uk", "https://example.org"]
)
def test_allowing_an_origin_allows_no_neighbour_of_it(origin):
    assert refusal_of(origin + DISCORD_PATH, [OTHER]).code == "webhook_not_allowed"


def test_the_hint_shows_the_end_of_the_id_and_nothing_of_the_token():
    assert read_address(DISCORD).hint == "discord.com/…5678/…"
    assert read_address(SLACK).hint == "hooks.slack.com/…1234/…"


SPLICES = st.sampled_from(
    [*"@\\/#?:.%;[] \t\n\u3002", "", "..", "//", "%2e", ":80", "example.org", "discord.com", "x"]
)


@settings(max_examples=500)
@given(
    st.sampled_from([DISCORD, SLACK, f"{OTHER}/hooks/{SECRET}"]),
    st.lists(st.tuples(st.integers(0, 80), st.integers(0, 2), SPLICES), max_size=3),
)
def test_whatever_is_accepted_the_http_client_reads_as_an_allowed_url(typed, splices):
    for at, cut, splice in splices:
        typed = typed[:at] + splice + typed[at + cut :]
    try:
        address = read_address(typed, [OTHER])
    except RefusalError:
        return
    url = httpx.Request("POST", address.url).url
    paths = {
        "discord.com": r"/api/v10/webhooks/\d+/[\w-]+\?wait=true",
        "hooks.slack.com": r"/services/\w+/\w+/\w+",
        "chat.example.org": r"/\S*",
    }
    assert (url.scheme, url.port, url.userinfo) == ("https", None, b"")
    assert re.fullmatch(paths[url.host], url.raw_path.decode())
    assert urlsplit(address.url).hostname == url.host
    assert str(url) == address.url
