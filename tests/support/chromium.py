"""A real Chromium, shared by all browser tests."""

import os
import shutil

import pytest
from playwright.async_api import async_playwright

# The same engine with no windows to draw opens a page for a third of the CPU.
PROGRAM_NAMES = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
QUIET_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    # A name that is not localhost makes an insecure context, as on a home network.
    "--host-resolver-rules=MAP arena.test 127.0.0.1",
]


def find_chromium():
    found = (shutil.which(name) for name in PROGRAM_NAMES)
    return os.environ.get("MINEARENA_TEST_CHROMIUM") or next(filter(None, found), None)


@pytest.fixture(scope="session")
async def browser():
    program = find_chromium()
    if program is None:
        pytest.skip("Chromium is not on PATH, and MINEARENA_TEST_CHROMIUM is not set")
    async with async_playwright() as playwright:
        chromium = await playwright.chromium.launch(executable_path=program, args=QUIET_FLAGS)
        yield chromium
        await chromium.close()
