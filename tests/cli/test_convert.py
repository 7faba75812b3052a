import json

import pytest

from minearena.cli.main import main
from tests.support.files import GAME, RAWVF, read


@pytest.fixture
def source(tmp_path):
    path = tmp_path / "game"
    path.write_text(RAWVF, encoding="utf-8")
    return path


def convert(source, to, out):
    return main(["convert", str(source), "--to", to, "-o", str(out)])


@pytest.mark.parametrize("to", ["json", "rawvf", "EVF"])
def test_a_converted_game_is_analysed_like_its_source(source, tmp_path, capsys, to):
    assert convert(source, to, tmp_path / "out") == 0
    assert main(["analyze", str(source), "--json"]) == 0
    assert main(["analyze", str(tmp_path / "out"), "--json"]) == 0
    before, after = map(json.loads, capsys.readouterr().out.splitlines())
    assert before == after
    assert (after["outcome"], after["time_ms"]) == ("won", 1600)


def test_a_board_can_go_to_standard_output(source, capsysbinary):
    assert convert(source, "mbf", "-") == 0
    assert capsysbinary.readouterr().out == bytes.fromhex("05 02 0001 01 00")


def test_an_existing_file_is_replaced_through_its_link_and_keeps_its_mode(source, tmp_path):
    target, link = tmp_path / "target", tmp_path / "link"
    target.touch(mode=0o600)
    link.symlink_to(target)
    assert convert(source, "json", link) == 0
    assert read(target.read_bytes()).recording == GAME
    assert target.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("content", "to", "out", "cause"),
    [
        (RAWVF[:100], "json", "old", "cut short"),
        (RAWVF, "avf", "old", "invalid choice"),
        (RAWVF, "mbf", "game", "OUT is FILE itself"),
        (RAWVF, "json", "missing/out", "No such file"),
        (RAWVF, "json", ".", "Is a directory"),
    ],
    ids=range(5),
)
def test_a_failure_is_one_line_and_changes_no_file(tmp_path, capsys, content, to, out, cause):
    files = {"game": content.encode(), "old": b"precious"}
    for name, held in files.items():
        (tmp_path / name).write_bytes(held)
    assert convert(tmp_path / "game", to, tmp_path / out) != 0
    [line] = capsys.readouterr().err.splitlines()
    assert cause in line
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == files
