"""Turns the settings that a player asks for into checked ones."""

from collections.abc import Iterable
from typing import Any, get_args

from msgspec.structs import replace

from minearena.errors import RefusalError
from minearena.game.generator import FirstClick, check_size
from minearena.game.levels import Size, level_size
from minearena.game.seeds import clean_seed
from minearena.match.modes import MODES, mode_of
from minearena.match.settings import OnMine, Settings
from minearena.protocol.incoming import SettingsRequest
from minearena.solver.grades import Grade, check_grade

_OPEN_MODES = [name for name, mode in MODES.items() if not mode.arranged]
_CHOICES = {"mode": _OPEN_MODES, "on_mine": get_args(OnMine), "first_click": get_args(FirstClick)}
_GRADES = ("any", *get_args(Grade))
_RANGES = {"best_of": range(1, 16, 2), "grace_s": range(3601), "lives": range(1, 100)}
_SWITCHES = ("no_guess", "open_boards", "competitive", "strict", "hints")


def default_settings(mode_name: str) -> Settings:
    name = _choose("mode", mode_name, _OPEN_MODES)
    mode = MODES[name]
    width, height, mines = level_size(mode.default_level)
    return Settings(name, width, height, mines, mode.default_no_guess, mode.default_on_mine)


def configure(current: Settings, request: SettingsRequest) -> Settings:
    """`current` with the request's changes, or a refusal that names the one at fault."""
    if request.variant:
        raise _refusal("This server has no rule variants.")
    changes: dict[str, Any] = _size(current, request)._asdict()
    for name, choices in _CHOICES.items():
        if (text := getattr(request, name)) is not None:
            changes[name] = _choose(name, text, choices)
    for name, allowed in _RANGES.items():
        if (number := getattr(request, name)) is not None:
            changes[name] = _within(name, number, allowed)
    for name in _SWITCHES:
        if (switch := getattr(request, name)) is not None:
            changes[name] = switch
    if request.seed is not None:
        changes["typed_seed"] = typed_seed(request) is not None
    if request.grade is not None:
        grade = _choose("grade", request.grade.strip() or "any", _GRADES)
        changes["grade"] = None if grade == "any" else grade
    settings = _reconciled(replace(current, **changes), request)
    classic = mode_of(settings).lays_mines_late(settings)
    first_click = settings.first_click if classic else "opening"
    check_size(settings.size, no_guess=settings.no_guess, first_click=first_click)
    if settings.grade is not None:
        check_grade(settings.size, settings.grade)
    return settings


def typed_seed(request: SettingsRequest) -> str | None:
    return clean_seed(request.seed) if request.seed and request.seed.strip() else None


def _reconciled(settings: Settings, request: SettingsRequest) -> Settings:
    """Strict mode and grades need a no-guess board. The setting that was just asked for wins."""
    if settings.no_guess or not (settings.strict or settings.grade):
        return settings
    if request.no_guess is None:
        return replace(settings, no_guess=True)
    if request.strict or (request.grade and settings.grade):
        raise _refusal("Strict mode and grades need a no-guess board.")
    return replace(settings, strict=False, grade=None)


def _size(current: Settings, request: SettingsRequest) -> Size:
    width, height, mines = request.width, request.height, request.mines
    level = level_size(request.level) if request.level is not None else None
    if width is None and height is None and mines is None:
        return level or current.size
    if width is None or height is None or mines is None:
        raise _refusal("A custom board needs all three of width, height and mines.")
    custom = Size(width, height, mines)
    if level is not None and level != custom:
        raise _refusal("Give a level, or a width, height and mines: these two disagree.")
    return custom


def _choose(name: str, text: str, choices: Iterable[str]) -> str:
    choice = text.strip().lower()
    if choice not in choices:
        raise _refusal(f"{name} must be one of {', '.join(choices)}; not {text[:40]!r}.")
    return choice


def _within(name: str, number: int, allowed: range) -> int:
    if number not in allowed:
        kind = "an odd number " if allowed.step == 2 else ""
        raise _refusal(f"{name} must be {kind}from {allowed[0]} to {allowed[-1]}.")
    return number


def _refusal(message: str) -> RefusalError:
    return RefusalError("bad_settings", message)
