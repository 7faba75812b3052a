"""What each viewer may see of a match. Nothing else turns a live board into a message.

On identical boards a rival's open cells, flags and fatal cell are the solution, so a racer gets
only a rival's counts. Anyone else may be a racer's second tab, so they get the counts and the
common ground, which tells no racer of a cell. Only a finisher and a caster see the boards.
"""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from minearena.engine.game.advice import Hint
from minearena.engine.game.board import Board, Marks
from minearena.engine.game.grid import Grid
from minearena.engine.game.play import Effect, Play
from minearena.engine.game.seeds import commitment
from minearena.engine.match import common_ground, pictures
from minearena.engine.match.base import Change, Match
from minearena.engine.match.commands import Command, Guess
from minearena.engine.match.contestant import Contestant
from minearena.engine.match.modes import mode_of
from minearena.engine.match.settings import Settings
from minearena.engine.protocol import outgoing
from minearena.engine.protocol.settings import PublicSettings
from minearena.engine.variants.puzzle import Puzzle

HINT_STEPS = 3

# None is a spectator, or a player who waits for a seat.
Viewer = Contestant | Literal["caster"] | None


class Notice(Struct, gc=False):
    """A message for the seats in `only`, or else for everyone but the seat in `but`.

    With `only`, it goes `also` to the casters, or to the onlookers: all who have no seat.
    """

    message: outgoing.Message
    only: tuple[str, ...] | None = None
    but: str | None = None
    also: Literal["onlookers", "casters"] | None = None


def settings_view(settings: Settings) -> outgoing.SettingsView:
    mode = mode_of(settings)
    public = {name: getattr(settings, name) for name in PublicSettings.__struct_fields__}
    return outgoing.SettingsView(
        **public,
        level=settings.level,
        ranked=mode.is_ranked(settings),
        gives_hints=mode.gives_hints(settings),
    )


def show_position(snapshot: outgoing.Snapshot, match: Match, viewer: Viewer, at_ms: int) -> None:
    """Fills in the game's part of a snapshot."""
    own = viewer if isinstance(viewer, Contestant) else None
    seen = match.seats[0] if match.one_board else own
    cells = _whole_board(seen.play, match.over) if seen else []
    flags = match.grid.cells(match.flags_of(own))
    if match.over and (played := settings_view(match.settings)) != snapshot.settings:
        snapshot.game_settings = played
    snapshot.board = outgoing.BoardView(*match.settings.size, cells, flags, letters(match))
    snapshot.start = seen.play.board.start if seen else None
    snapshot.walker = seen.play.walker if seen else None
    snapshot.commitment = commitment(match.seed)
    snapshot.n = own.moves if own else 0
    snapshot.clicks = own.clicks.total if own else 0
    snapshot.clock = _clock(match, at_ms)
    snapshot.progress = [progress(match, contestant) for contestant in match.seats]
    snapshot.lives = match.lives
    snapshot.turn = match.turn()
    # Finished boards are fetched on demand: fifty for each of hundreds of viewers is too much.
    if not match.over and _sees_rivals(match, viewer):
        snapshot.boards = _rival_pictures(match, own)
    # A player's finished map and chart come with the result and the game's page.
    looks_on = own is None or not (own.playing or match.over)
    if looks_on and _has_common_ground(match):
        snapshot.common = common_ground.shown(match, common_ground.so_far(match))
    if looks_on and match.board_is_its_own and not match.one_board:
        snapshot.history = {seat.id: match.histories[seat.seat].view() for seat in match.seats}


def announce(
    match: Match, change: Change, command: Command, *, onlookers: bool = True
) -> list[Notice]:
    """Without `onlookers`, it does not make what only they would get."""
    notices = _announce_change(match, change, command)
    if (onlookers or match.someone_stopped) and not match.over:
        notices += _announce_common_ground(match, change)
    # With no contestant, it was a turn that ran out, or an outage.
    turn_began = change.clock_changed or change.contestant is None
    if turn_began and not match.over and (turn := match.turn()):
        if change.contestant is None:
            notices.append(Notice(_clock(match, command.at_ms)))
        notices.append(Notice(turn))
    return notices


def _announce_change(match: Match, change: Change, command: Command) -> list[Notice]:
    mover = change.contestant
    if mover is None:
        return []
    if change.effect is None:
        return [Notice(progress(match, mover))]
    if isinstance(command, Guess):
        return _announce_guess(match, mover, command)
    notices = _announce_move(match, mover, change.effect, command.at_ms)
    if change.clock_changed and not match.over:
        notices.append(Notice(_clock(match, command.at_ms)))
    return notices


def _has_common_ground(match: Match) -> bool:
    return match.board_is_its_own and not (match.one_board or match.routes_are_secret)


def _announce_common_ground(match: Match, change: Change) -> list[Notice]:
    mover = change.contestant
    just_opened = change.effect.opened if change.effect else 0
    if mover is None or not (just_opened or change.stopped) or not _has_common_ground(match):
        return []
    notices = []
    if change.stopped:
        ground = common_ground.so_far(match)
        all_of_it = outgoing.Common(common_ground.shown(match, ground))
        notices.append(Notice(all_of_it, only=(mover.id,)))
        # They held back whatever they had not opened before this.
        fresh = ground & (just_opened | ~mover.play.opened)
    else:
        fresh = common_ground.among(match, just_opened)
    if fresh:
        stopped = [seat.id for seat in match.seats if seat.state != "playing" and seat is not mover]
        news = outgoing.Common(common_ground.shown(match, fresh))
        notices.append(Notice(news, only=tuple(stopped), also="onlookers"))
    return notices


def progress(match: Match, contestant: Contestant) -> outgoing.Progress:
    return outgoing.Progress(
        contestant.id,
        contestant.opened,
        contestant.state,
        contestant.mistakes,
        contestant.frozen_until_ms,
        contestant.time_ms,
        match.points_of(contestant),
        contestant.hints,
    )


def hint(grid: Grid, advice: Hint, step: int) -> outgoing.Hint:
    message = outgoing.Hint(step, grid.cells(advice.area))
    if step >= 2:
        message.clues = grid.cells(advice.clues)
        message.why, message.pattern = advice.why, advice.pattern
    if step >= HINT_STEPS:
        message.action, message.cell = advice.action, advice.cell
    return message


def counter_example(guess: Guess) -> outgoing.CounterExample:
    return outgoing.CounterExample(guess.doubted, Board.unpack(guess.counter_example).mine_cells())


def letters(match: Match) -> tuple[str, ...]:
    return match.board.letters if isinstance(match.board, Puzzle) else ()


def difficulty(match: Match) -> int | None:
    """It depends on hidden cells, so it waits until the board is public."""
    return match.board.difficulty if isinstance(match.board, Puzzle) else None


def picture(match: Match, contestant: Contestant) -> str:
    """A contestant's whole position as one string, row after row.

    A puzzle's faces can be longer than a character, so commas part them.
    """
    play = contestant.play
    marks = Marks(play.opened, match.flags_of(contestant), play.detonated)
    return pictures.picture(play.board, marks, "," if match.settings.variant else "")


def _announce_move(match: Match, mover: Contestant, effect: Effect, at_ms: int) -> list[Notice]:
    reveal = outgoing.Reveal(mover.id, mover.moves, [])
    if effect.flagged:
        reveal.flagged = match.grid.cells(effect.flagged)
    elif effect.unflagged:
        reveal.unflagged = match.grid.cells(effect.unflagged)
    elif effect.opened or effect.detonated:
        reveal.cells = pictures.shown_cells(mover.play.board, effect.opened, effect.detonated)
        reveal.status = progress(match, mover)
        reveal.lives = match.lives
        reveal.walker = mover.play.walker
    else:
        reveal.ignored = match.why_ignored(mover, at_ms)

    if match.one_board and (reveal.cells or not match.private_flags):
        return [Notice(reveal)]
    notices = [Notice(reveal, only=(mover.id,))]
    if match.one_board:
        notices.append(Notice(outgoing.Reveal(mover.id, mover.moves, []), but=mover.id))
    elif any(effect):
        notices += _tell_rivals(match, mover, reveal)
    return notices


def _announce_guess(match: Match, mover: Contestant, guess: Guess) -> list[Notice]:
    status = progress(match, mover)
    public = outgoing.Reveal(mover.id, mover.moves, [], status=status, lives=match.lives)
    own = replace(public, unproved=guess.doubted)
    if match.explains_at_once:
        own.counter_example = counter_example(guess)
    for_the_others = public if match.one_board else status
    return [Notice(own, only=(mover.id,)), Notice(for_the_others, but=mover.id)]


def _tell_rivals(match: Match, mover: Contestant, reveal: outgoing.Reveal) -> list[Notice]:
    notices = [Notice(reveal.status, but=mover.id)] if reveal.status else []
    if not (match.has_finisher or match.settings.open_boards or match.settings.cast):
        return notices
    finishers = [rival.id for rival in match.seats if rival.state == "cleared" and rival != mover]
    move = outgoing.RivalMove(mover.id, reveal.cells, reveal.flagged, reveal.unflagged)
    if match.settings.open_boards:
        notices.append(Notice(move, but=mover.id))
    elif match.settings.cast:
        notices.append(Notice(move, only=tuple(finishers), also="casters"))
    elif finishers:
        notices.append(Notice(move, only=tuple(finishers)))
    if mover.state == "cleared" and not match.over and not match.settings.open_boards:
        boards = outgoing.RivalBoards(_rival_pictures(match, mover))
        notices.append(Notice(boards, only=(mover.id,)))
    return notices


def _sees_rivals(match: Match, viewer: Viewer) -> bool:
    has_cleared = isinstance(viewer, Contestant) and viewer.state == "cleared"
    casts = viewer == "caster" and match.settings.cast
    return not match.one_board and (match.settings.open_boards or has_cleared or casts)


def _rival_pictures(match: Match, viewer: Contestant | None) -> dict[str, str]:
    return {rival.id: picture(match, rival) for rival in match.seats if rival is not viewer}


def _clock(match: Match, at_ms: int) -> outgoing.GameClock:
    return outgoing.GameClock(match.clock_ms(at_ms), match.clock_running, match.ends_at_ms)


def _whole_board(play: Play, over: bool) -> list[outgoing.ShownCell]:
    forgotten = 0 if over else play.forgotten
    blank: list[outgoing.ShownCell] = [(x, y, "?") for x, y in play.board.grid.cells(forgotten)]
    return blank + pictures.shown_cells(play.board, play.opened ^ forgotten, play.detonated)
