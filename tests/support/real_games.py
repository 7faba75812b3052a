"""Games recorded by real players. They are not part of the repository."""

import json
import os
from pathlib import Path

import pytest

_REPOSITORY = Path(__file__).resolve().parents[2]
FOLDER = Path(os.environ.get("MINEARENA_TEST_GAMES", _REPOSITORY.parent / "shared" / "games"))


def real_games():
    """Test parameters: each line of games.jsonl, or one skipped case if there is no such file."""
    path = FOLDER / "games.jsonl"
    if not path.is_file():
        reason = "no recorded games: set MINEARENA_TEST_GAMES to a folder with games.jsonl"
        return [pytest.param(None, marks=pytest.mark.skip(reason=reason))]
    lines = path.read_text(encoding="utf-8").splitlines()
    return [pytest.param(line, id=json.loads(line)["id"]) for line in lines]
