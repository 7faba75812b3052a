"""A tournament in which anything may happen, on a real database but with no sockets or rooms."""

import msgspec
from msgspec.structs import replace
from sqlalchemy import select

from bench.played_games import store
from minearena.common.identifiers import new_id
from minearena.engine.game.play import Play
from minearena.engine.match import outcome
from minearena.engine.match.commands import Move, Resign, Timeout, Void
from minearena.engine.match.modes.heat import Heat
from minearena.engine.protocol.incoming import BoardRequest
from minearena.features.moderation import penalties, voiding
from minearena.features.moderation.log import Act
from minearena.features.tournaments import (
    catalogue,
    corrections,
    delisting,
    entries,
    heats,
    records,
    spreadsheet,
    steps,
)
from minearena.features.tournaments.model import BREAK_MS, LIVE
from minearena.features.tournaments.proposal import Proposal, tournament_from
from minearena.features.tournaments.tables import heats as heats_table
from minearena.store.paging import Paging
from minearena.store.players import create_guest
from minearena.store.results import FinishedGame, set_held
from tests.support.rankings import BOARD_OF_3BV_9 as BOARD
from tests.support.tournaments import check_agreement

_play = Play(BOARD)
_CANDIDATES = BOARD.grid.cells(BOARD.zeros) + BOARD.grid.cells(BOARD.safe)
CLICKS = [cell for cell in _CANDIDATES if _play.apply("open", *cell).opened]

LISTING = [delisting.set_listed]


class RandomEvent:
    """It keeps its own account of who did what, to hold the server's against."""

    def __init__(self, connection, luck):
        self.connection = connection
        self.luck = luck
        self.now_ms = 1_000_000
        self.games = {}
        self.moved, self.banned, self.removed, self.deleted = set(), set(), set(), set()
        # Pairs of a game and a player.
        self.held, self.annulled = set(), set()

    async def open(self, rules):
        organiser = await create_guest(self.connection, "Organiser", 0)
        proposal = Proposal(title="Cup", settings=BoardRequest(level="beginner"), **rules)
        tournament = tournament_from(proposal, organiser.id, self.now_ms)
        self.id, self.now_ms = tournament.id, tournament.starts_ms
        await records.add_tournament(self.connection, tournament)
        self.players = {}
        for number in range(self.luck.randint(2, 9)):
            player = await create_guest(self.connection, f"Player {number}", 0)
            self.players[player.id] = player
            await entries.join(self.connection, tournament, player, 0)
        self.no_shows = {player for player in self.players if self.luck.random() < 0.2}

    async def tournament(self):
        return await records.require_tournament(self.connection, self.id)

    async def take_turn(self):
        """False once the event is over."""
        self.now_ms += BREAK_MS
        await steps.step(self.connection, self.id, self.players.keys(), self.now_ms)
        tournament = await self.tournament()
        seated = await records.entrants_of(self.connection, self.id)
        unplayed = select(heats_table).filter_by(tournament_id=self.id, game_id=None)
        rooms = {heat.room: heat.id for heat in await self.connection.execute(unplayed)}
        for room in dict.fromkeys(entrant.room for entrant in seated if entrant.room in rooms):
            if self.luck.random() < 0.7:
                seats = [entrant.player_id for entrant in seated if entrant.room == room]
                await self._play(replace(tournament.settings, fixture=rooms[room]), seats)
        return tournament.state in LIVE

    async def meddle(self):
        luck, player = self.luck, self.luck.choice(list(self.players))
        deed = luck.choice(["ban", "ban", "hold", "hold", "release", "void", "leave", "rare"])
        if deed == "ban" and player not in self.deleted:
            await (self.unban if player in self.banned else self.ban)(player)
        elif deed == "hold" and self.results():
            await self.hold(*luck.choice(self.results()), "luck")
        elif deed == "release":
            for game, holder in [pair for pair in self.results() if pair in self.held][-1:]:
                await self.hold(game, holder, None)
        elif deed == "void" and self.games:
            await self._void(luck.choice(list(self.games)))
        elif deed == "leave" and (tournament := await self.tournament()).state == "running":
            await entries.leave(self.connection, tournament, player)
        elif deed == "rare" and luck.random() < 0.5:
            await self._delete(player)
        elif deed == "rare" and await records.find_entrant(self.connection, self.id, player):
            await entries.remove(self.connection, await self.tournament(), player)
            self.removed.add(player)

    def results(self):
        """Pairs of a game that is not void and a player who moved in it."""
        games = self.games.values()
        return [(game.id, seat.id) for game in games for seat in game.match.seats if seat.moves]

    async def ban(self, player):
        await penalties.impose(
            self.connection, Act(None, self.now_ms), "ban", player, None, LISTING
        )
        self.banned.add(player)

    async def unban(self, player):
        await penalties.lift(self.connection, Act(None, self.now_ms), "ban", player, LISTING)
        self.banned.remove(player)

    async def hold(self, game, player, reason):
        if await set_held(self.connection, game, player, reason):
            await corrections.after_hold(self.connection, game, player, self.now_ms)
            self.held ^= {(game, player)}

    async def page(self):
        """Once everything that tells of places is seen to agree."""
        connection = self.connection
        page = await catalogue.page(connection, self.id, Paging(1, 100), None, self.now_ms)
        cabinets = {
            player: msgspec.to_builtins(
                (await catalogue.trophies_of(connection, player, None)).trophies
            )
            for player in self.players
        }
        table = await spreadsheet.results_of(connection, await self.tournament())
        check_agreement(plain := msgspec.to_builtins(page), table, cabinets)
        return plain

    async def _play(self, settings, seats):
        match = Heat(settings, "seed", BOARD, seats)
        commands = [each for seat in match.seats for each in self._commands(seat)]
        if self.luck.random() < 0.1:
            commands.append(Void(self.luck.randint(0, 5_000)))
        for command in [*sorted(commands, key=lambda each: each.at_ms), Timeout(100_000)]:
            if not match.over:
                match.apply(command)
        winners = {contestant.id for contestant in match.winners()}
        standings = outcome.standings(match, self.players)
        game = FinishedGame(new_id(), match, standings, winners, self.now_ms)
        await store(self.connection, [game])
        await heats.note_results(self.connection, [game])
        await heats.count_finished(self.connection, await self.tournament(), self.now_ms)
        self.moved |= {seat.id for seat in match.seats if seat.moves}
        if not match.void:
            self.games[game.id] = game
            self.held |= {(game.id, each.player) for each in standings if each.held}

    def _commands(self, contestant):
        chance, seat = self.luck.random(), contestant.seat
        if contestant.id in self.no_shows or chance < 0.05:
            return [Resign(20_000, seat)]
        pace_ms = 1 if chance < 0.1 else self.luck.randint(500, 3_000)
        clicks = CLICKS[:1] if chance > 0.8 else CLICKS
        return [Move(pace_ms * n, seat, "open", *cell) for n, cell in enumerate(clicks, start=1)]

    async def _void(self, game_id):
        async def follow(connection, game):
            await corrections.after_void(connection, game, self.now_ms)

        await voiding.void_game(self.connection, Act(None, self.now_ms), game_id, [follow])
        game = self.games.pop(game_id)
        self.held = {(held, player) for held, player in self.held if held != game_id}
        self.annulled |= {
            (game_id, each) for each in game.winners if game.match.contestants[each].moves
        }

    async def _delete(self, player):
        for forget in (entries.forget, penalties.forget):
            await forget(self.connection, player)
        self.deleted.add(player)
        if player in self.banned:
            self.banned.remove(player)
            self.removed.add(player)
