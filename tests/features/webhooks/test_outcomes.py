from email.utils import formatdate

import pytest

from minearena.features.webhooks.outcomes import LONGEST_WAIT_MS, read_answer

NOW_MS = 1_800_000_000_000


@pytest.mark.parametrize(
    ("status", "body", "cause"),
    [
        (200, b"ok", None),
        (204, b"", None),
        (302, b"", "redirected"),
        (400, b"invalid_payload", "rejected"),
        (400, b'{"code": 220001}', "needs_thread"),
        (401, b'{"code": 50027}', "forbidden"),
        (403, b"action_prohibited", "forbidden"),
        (404, b'{"message": "Unknown Webhook", "code": 10015}', "gone"),
        (410, b"channel_is_archived", "gone"),
        (408, b"", "service_error"),
        (429, b"rate_limited", "rate_limited"),
        (503, b"\xff<html>", "service_error"),
        (500, b'{"x":' + b"[" * 4000, "service_error"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_each_answer_has_its_cause(status, body, cause):
    assert read_answer(status, "", body, NOW_MS).cause == cause


@pytest.mark.parametrize(
    ("header", "body", "wait_ms"),
    [
        ("30", b"", 30_000),
        (formatdate(NOW_MS / 1000 + 90, usegmt=True), b"", 90_000),
        ("Fri Jan 15 08:01:30 2027", b"", 90_000),
        (formatdate(NOW_MS / 1000 - 90, usegmt=True), b"", 0),
        ("", b'{"retry_after": 64.57, "global": false}', 64_570),
        ("65", b'{"retry_after": 64.57}', 65_000),
        ("1", b'{"retry_after": 120}', 120_000),
        ("9" * 400, b"", LONGEST_WAIT_MS),
        ("nan", b'{"retry_after": 2}', 2000),
        ("-5", b'{"retry_after": "soon"}', 0),
        ("tomorrow", b"[]", 0),
    ],
    ids=lambda value: str(value)[:30],
)
@pytest.mark.parametrize("status", [429, 503])
def test_the_wait_is_the_longer_of_the_header_and_the_body(status, header, body, wait_ms):
    assert read_answer(status, header, body, NOW_MS).wait_ms == wait_ms
