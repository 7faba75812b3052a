"""The one declaration of each setting.

A new setting is a field of `Choices`. The stored form, the request, the view and the check of its
value all follow from that. It needs a default, which is what games stored before it are read with.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Annotated, Any, Literal, NamedTuple, TypeVar, cast, get_args, get_origin

from msgspec import NODEFAULT, Struct, defstruct
from msgspec.structs import fields

from minearena.common.errors import RefusalError
from minearena.common.text import Text, gettext
from minearena.engine.game.generator import FirstClick
from minearena.engine.game.levels import Grade

OnMine = Literal["freeze", "out"]


class Choices(Struct, frozen=True):
    """What a player may set. A `Literal` or a `range` says which values are allowed."""

    mode: str
    width: int
    height: int
    mines: int
    no_guess: bool
    on_mine: OnMine
    first_click: FirstClick = "safe"
    open_boards: bool = False
    best_of: Annotated[int, range(1, 16, 2)] = 1
    grace_s: Annotated[int, range(3601)] = 60
    competitive: bool = False
    lives: Annotated[int, range(1, 100)] = 3
    # A move that was not proved costs what a mine does.
    strict: bool = False
    grade: Grade | None = None
    hints: bool = False
    variant: str | None = None
    # Listed for anyone to join or watch.
    public: bool = False
    # Crossing: four directions rather than eight; no numbers or flags stay on the field.
    orthogonal: bool = False
    forgetful: bool = False
    turn_s: Annotated[int, range(5, 301)] = 30


class PublicSettings(Choices, frozen=True):
    """With those that only the server sets, and that anyone may see."""

    # Somebody may know the board. The seed itself is kept apart, since settings are public.
    typed_seed: bool = False
    # Which set board this is, in the words of the feature that set it.
    fixture: str | None = None
    # Casters see every board, and could tell a player, so the game sets no best time.
    cast: bool = False


class _Setting(NamedTuple):
    """What a field's type says of it."""

    # A word is sent as any text, so that a wrong one can be refused in a player's words.
    sent_as: Any
    optional: bool = False
    words: Sequence[str] = ()
    numbers: range | None = None


def _read(kind: Any) -> _Setting:
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is Annotated:
        return _read(arguments[0])._replace(numbers=arguments[1])
    if origin is Literal:
        return _Setting(str, words=arguments)
    if type(None) in arguments:
        setting = _read(arguments[0])
        return setting._replace(sent_as=setting.sent_as | None, optional=True)
    return _Setting(kind)


_CHOICES = {field.name: _read(field.type) for field in fields(Choices)}
# Always sent, but they keep their defaults, so that the SDK can read a server from before them.
_NEWER = {"cast": False}

Kind = TypeVar("Kind", bound=type[Struct])


def with_choices(*names: str) -> Callable[[Kind], Kind]:
    """Gives a request an optional field for each of these choices, or else for all of them.

    Only `changes_in` reads those fields, so mypy knows just the ones that the class itself names.
    """

    def extend(request: Kind) -> Kind:
        added = [(name, _CHOICES[name].sent_as | None, None) for name in names or _CHOICES]
        return _in_place_of(request, added, bases=(request,), kw_only=True)

    return extend


def as_sent(view: Kind) -> Kind:
    """Makes the fields of a subclass of `PublicSettings` required, and of their wire types."""
    parts = [
        (field.name, _read(field.type).sent_as, _NEWER.get(field.name, NODEFAULT))
        for field in fields(view)
    ]
    return _in_place_of(view, parts, kw_only=True)


def _in_place_of(original: Kind, parts: Iterable[Any], **options: Any) -> Kind:
    made: Any = defstruct(original.__name__, parts, module=original.__module__, **options)
    made.__doc__ = original.__doc__
    return cast(Kind, made)


def changes_in(request: Struct) -> dict[str, Any]:
    """The choices that a request makes, each of them checked by itself."""
    given = {name: getattr(request, name) for name in _CHOICES}
    return {name: _checked(name, value) for name, value in given.items() if value is not None}


def _checked(name: str, value: Any) -> Any:
    _, optional, words, numbers = _CHOICES[name]
    if words and optional:
        word = choose(name, value.strip() or "any", ("any", *words))
        return None if word == "any" else word
    if words:
        return choose(name, value, words)
    if numbers and value not in numbers:
        least, most = numbers[0], numbers[-1]
        if numbers.step == 2:
            raise bad_settings(
                gettext(
                    "{name} must be an odd number from {least} to {most}.",
                    name=name,
                    least=least,
                    most=most,
                )
            )
        raise bad_settings(
            gettext("{name} must be from {least} to {most}.", name=name, least=least, most=most)
        )
    return value


def choose(name: str, text: str, words: Sequence[str]) -> str:
    word = text.strip().lower()
    if word not in words:
        raise bad_settings(
            gettext(
                "{name} must be one of {choices}; not {typed}.",
                name=name,
                choices=", ".join(words),
                typed=repr(text[:40]),
            )
        )
    return word


def bad_settings(message: Text) -> RefusalError:
    return RefusalError("bad_settings", message)
