"""Names stay text. Each post is read here by the rules that its service documents."""

import html
import json
import re
from datetime import UTC, date, datetime

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from minearena.engine.protocol.outgoing import PlayerName
from minearena.features.clubs.membership import Club
from minearena.features.dailies.schedule import CHALLENGES
from minearena.features.leagues.league import LeagueStanding
from minearena.features.leagues.reports import BoardDigest, BoardFinish, Digest
from minearena.features.tournaments.club_events import ClubEvent
from minearena.features.webhooks.formats import body_for
from minearena.features.webhooks.wording import Wording

SITE = "https://mines.example.org"
SERVICES = ("discord", "slack", "other")
DAY = date(2027, 1, 1)

# A service looks for these in the text that it shows, whatever was escaped.
FOUND_IN_TEXT = re.compile(
    r"(?P<link>\w+://\S+)|(?P<domain>\w[.\u3002\uff0e\uff61][^\W\d]|\d+(\.\d+){3})"
    r"|(?P<mention>[@#]\w)|(?P<emoji>:[\w+-]+:|:-?[)(])|(?P<code><[@#!:a-z])"
)
MARKDOWN = re.compile(r"\\[^\w\s]|\\_|(?P<mark>[*_~`|\[\]<>\\]|^\s*(?:[#+-]|\d+\.))", re.MULTILINE)

PIECES = [
    *("@everyone", "@here", "<!channel>", "<@U1>", "<@&1>", "<#1>", "#general", "<t:1:R>"),
    *("https://a.org", "www.a.org", "a\u3002org", "discord.gg/x", "1.2.3.4", "me@a.org"),
    *("[a](http://b)", "<http://a|b>", ":smile:", ":)", "<:a:1>", "&lt;", "&#64;", "{name}"),
    *("**", "__", "~~", "||", "```", "> ", "# ", "- ", "1. ", "\n", "¯\\_(ツ)_/¯", "x"),
    *"*_~`|\\<>&@#:.[]()/",
]
NAMES = st.one_of(
    st.lists(st.sampled_from(PIECES), min_size=1, max_size=4).map("".join),
    st.text(st.characters(categories="LNPS"), min_size=1),
).map(lambda name: " ".join(name[:32].split()) or "x")


def posts_naming(name, service, ties=2, boards=CHALLENGES[:1]):
    """Every kind of post, with this as the name of the club, the event and each player."""
    wording = Wording(Club("club", name, "UTC", False), service, SITE)
    player = PlayerName(id="player", name=name, guest=False)
    podium = [LeagueStanding(1, player, 30)] * ties + [LeagueStanding(3, player, 1)]
    tops = [BoardDigest(board, ties, [BoardFinish(1, player, 9000)] * ties) for board in boards]
    start = datetime.fromtimestamp(600, UTC)
    event = ClubEvent("event", "club", name, "arena", "scheduled", start, 0, False)
    messages = [
        wording.digest(Digest(DAY, ties, ties, True, tops, podium)),
        wording.champions(DAY, podium),
        wording.reminder(event, 0),
        wording.test(),
    ]
    return [json.loads(body_for(service, message)) for message in messages]


def read(service, body):
    """What a reader sees, and all that takes effect in it."""
    if service == "slack":
        words, link = [block["text"] for block in body["blocks"]]
        assert (words["type"], words["emoji"], body["mrkdwn"]) == ("plain_text", False, False)
        assert body["text"] == words["text"]
        marks = [*re.findall("[<>]", words["text"]), link["text"]]
        shown = html.unescape(words["text"])
    else:
        raw = body["content" if service == "discord" else "text"]
        marks = [found["mark"] for found in MARKDOWN.finditer(raw) if found["mark"]]
        shown = re.sub(r"\\([^\w\s]|_)|&\w+;", lambda found: unescaped(service, found), raw)
    effects = marks + [found[0] for found in FOUND_IN_TEXT.finditer(shown)]
    return shown.replace("\u200b", ""), effects


def unescaped(service, found):
    return found[1] or (found[0] if service == "discord" else html.unescape(found[0]))


@pytest.mark.parametrize("service", SERVICES)
@settings(max_examples=200)
@given(name=NAMES)
@example(name="\\")
def test_any_name_shows_as_it_is_and_has_no_more_effect_than_a_plain_one(service, name):
    for body, plain in zip(posts_naming(name, service), posts_naming("NAME", service), strict=True):
        shown, effects = read(service, body)
        plainly_shown, plain_effects = read(service, plain)
        assert effects == plain_effects
        assert shown == plainly_shown.replace("NAME", name)


def test_discord_is_told_to_mention_nobody_and_unfurl_nothing():
    assert posts_naming("@everyone *a.org*", "discord")[-1] == {
        "content": "**A test post from \\@\u200beveryone \\*a\\.\u200borg\\***\n"
        f"The webhook works, and the club's posts will appear here.\n{SITE}/clubs/club",
        "allowed_mentions": {"parse": []},
        "flags": 4,
    }


@pytest.mark.parametrize("service", SERVICES)
@pytest.mark.parametrize("name", ["<" * 32, "." * 32, "\U0001f4a3" * 32])
def test_the_longest_post_fits_and_keeps_its_link(service, name):
    for body in posts_naming(name, service, ties=1000, boards=CHALLENGES):
        text = body.get("content") or body["text"]
        assert len(text.encode("utf-16-le")) <= 2 * 2000
        assert len(text.splitlines()) >= 2
        assert SITE in json.dumps(body)


def test_a_large_tie_for_champion_is_counted_and_not_listed():
    assert posts_naming("A", "discord", ties=5)[1]["content"].splitlines() == [
        "**The league of 2027-01 in A is over**",
        "The champions are A, A, A and 2 more, with 30 points.",
        "Also on the podium: 3. A (1 point)",
        f"{SITE}/clubs/club/league?month=2027-01",
    ]
