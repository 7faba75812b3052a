"""What the boards of a replay show, as its steps are taken."""

from collections.abc import Iterable, Mapping

from minearena.engine.crossing.field import GOAL, START, steps_between
from minearena.engine.game.grid import Cell
from minearena.engine.match.base import Match
from minearena.engine.match.replay import Replay, Step
from minearena.engine.protocol.outgoing import ShownCell
from minearena.engine.variants.codes import VARIANTS
from minearena.features.clips.tiles import Face

_CLOSED = Face("closed")


class Position:
    """One board. `seats` has the colour of each player on it who is named in the picture."""

    def __init__(self, match: Match, replay: Replay, seats: Mapping[int, str]) -> None:
        self.seats = seats
        self.clicks: dict[int, Cell] = {}
        # In Crossing: where the walker stands, and each step that they have taken.
        self._walker = START if match.family == "crossing" else None
        self.strides: set[tuple[Cell, Cell]] = set()
        self._match, self._replay = match, replay
        variant = match.settings.variant
        self._chequered = bool(variant) and any(
            rule.coloured for rule in VARIANTS[variant or ""].clue_rules
        )
        self._faces: dict[Cell, Face] = dict.fromkeys(replay.opening_flags, Face("flag"))
        self._changed = set(match.grid.cells(match.grid.everything))
        self._open(replay.opening, None)

    def take(self, step: Step) -> None:
        if step.click is None or not (self._replay.one_board or step.click.seat in self.seats):
            return
        cell = (step.click.x, step.click.y)
        self._set(step.unflagged, _CLOSED)
        self._set(step.flagged, Face("flag"))
        self._open(step.cells, self.seats.get(step.click.seat))
        if self._walker is None:
            if step.turn in (None, step.click.seat):
                self.clicks[step.click.seat] = cell
        elif step.cells and step.cells[0][2] != "mine":
            self._changed.add(self._walker)
            self.strides.add((self._walker, cell))
            self._walker = cell

    def uncover(self) -> None:
        """Once nobody plays on it. A cleared board gets its missing flags."""
        mines = set(self._replay.mines)
        opened = sum(face.kind == "open" for face in self._faces.values())
        cleared = opened + len(mines) == self._match.grid.width * self._match.grid.height
        flags = {cell for cell, face in self._faces.items() if face.kind == "flag"}
        unseen = [cell for cell in mines if self._faces.get(cell, _CLOSED) == _CLOSED]
        self._set(unseen, Face("flag" if cleared else "mine"))
        self._set(flags - mines, Face("wrong-flag"))
        self.clicks.clear()

    def changes(self) -> dict[Cell, Face]:
        """Since this was last asked."""
        changed, self._changed = self._changed, set()
        return {cell: self._face_at(cell) for cell in changed}

    def _face_at(self, cell: Cell) -> Face:
        face, (x, y) = self._faces.get(cell, _CLOSED), cell
        if cell == self._walker:
            return face._replace(clue=face.clue or "0", owner=next(iter(self.seats.values())))
        if self._walker and cell == GOAL and face == _CLOSED:
            return Face("goal")
        if self._replay.letters and face.clue not in ("", "?"):
            face = face._replace(letter=self._replay.letters[y * self._match.grid.width + x])
        return face._replace(coloured=True) if self._chequered and (x + y) % 2 else face

    def _open(self, cells: list[ShownCell], finder: str | None) -> None:
        for x, y, value in cells:
            if value == "mine":
                is_prize = self._match.family == "flags"
                face = Face("claim", owner=finder) if is_prize else Face("detonated")
            elif isinstance(value, list):
                face = Face("open", " ".join(map(str, value)) or "0")
            else:
                # In a variant, a zero is a clue like any other.
                face = Face("open", str(value) if value or self._match.settings.variant else "")
            self._set([(x, y)], face)

    def _set(self, cells: Iterable[Cell], face: Face) -> None:
        for cell in cells:
            self._faces[cell] = face
            self._changed.add(cell)


def full_progress(match: Match) -> int:
    """What a player's bar is a share of."""
    width, height, mines = match.settings.size
    if match.family == "crossing":
        return steps_between(START, GOAL, match.settings.orthogonal)
    return mines // 2 + 1 if match.family == "flags" else width * height - mines
