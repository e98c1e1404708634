"""The host of a real game: it saves each move, gives the computer its turns, and offers undo and hints."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from knotdice.bots.questions import Hint, SeatView, Strategy
from knotdice.core.messages import Text, msg, sentences
from knotdice.engine.deal import write_deal
from knotdice.engine.game import Refusal
from knotdice.engine.help import Help
from knotdice.engine.match import HUMAN, Event, Match
from knotdice.engine.moves import Move
from knotdice.engine.sketch import Line, Sketch
from knotdice.jobs.job import Job, JobError
from knotdice.stage.layout import Layout
from knotdice.stage.space import Ray, Rect
from knotdice.store.cups.cup import Standing
from knotdice.store.history.ladder import ladder_for
from knotdice.store.roster import Roster
from knotdice.store.saves import SaveSlot
from knotdice.table import help_choice, panels, slots
from knotdice.table.endings import cup_strip
from knotdice.table.history.remarks import Remarks
from knotdice.table.host import Host
from knotdice.table.host_table import HostTable
from knotdice.table.hosts.set_deal import SetDeal
from knotdice.table.ladder.rated_game import RatedGame
from knotdice.table.ladder.reader import RatingsReader
from knotdice.table.panels import GAP, Foot, Heading, Prompt
from knotdice.table.sketch.advised import AdvisedLine
from knotdice.table.sketch.kept import KeptSketch
from knotdice.ui import theme
from knotdice.ui.controls import Action, Choice
from knotdice.ui.dialogs import ShowCode, confirm
from knotdice.ui.key_bar import Bar, KeySlot
from knotdice.ui.painter import Painter

_BOT_PAUSE = 0.55  # Before it points at its move, and again before it makes it.
_AFTERWARDS = (
    KeySlot("play again", "n", msg("Play again")),
    KeySlot("replay", "v", msg("Watch the replay")),
    KeySlot("picture", "p", msg("Save a picture")),
    KeySlot("menu", "m", msg("Main menu")),
)


class PlayingHost(Host):
    """The host of a real game."""

    is_real_game = True

    def __init__(
        self,
        table: HostTable[Any],
        slot: SaveSlot,
        strategy: Strategy,
        offers_hints: bool,
        roster: Roster,
        ratings: RatingsReader,
        back: Choice | None = None,
        advice: Hint | None = None,
        cup: cup_strip.CupLink | None = None,
        set_deal: SetDeal | None = None,
    ) -> None:
        """A game that is played on from a replay has a way `back`, and perhaps `advice` on its first move."""
        self._table, self._match, self._slot = table, table.match, slot
        self._strategy, self._offers_hints = strategy, offers_hints
        self._roster, self._cup, self._ends_the_cup = roster, cup, False
        self._standings: list[Standing] = []
        self._set_deal = set_deal
        self._has_turns = not table.match.game.info.timed
        self._timer = table.clock.timer()
        self._hint, self._back = advice, back
        self._hint_seat: int | None = (
            None  # Who last asked, since the table may turn to another with no move.
        )
        self._bot_job = self._hint_job = Job()
        self._remarks = Remarks(table, strategy.remark) if strategy.remark else None
        self._sketch = KeptSketch(table)
        self._advised = AdvisedLine(table, self._hinted_line, self._sketch.keep)
        ladder = ladder_for(table.match.game.info.id, [each.kind for each in table.match.players])
        self._rated = RatedGame(table, slot, ladder, ratings) if ladder else None

    @property
    def ahead(self) -> Sketch[Any] | None:
        return self._advised.ahead or self._sketch.ahead

    @property
    def advises_a_line(self) -> bool:
        return self._advised.ahead is not None

    def on_click(self, ray: Ray, button: str) -> bool:
        return button == "left" and not self.advises_a_line and self._sketch.on_click(ray)

    def _hinted_line(self) -> Line:
        return hint.line if (hint := self._hint_on_show) else ()

    def reaching_for(self, die: int) -> Callable[[], None] | None:
        return self._sketch.reaching_for(die)

    def takes_input(self, seat: int) -> bool:
        """Between pages or rounds a person says when to go on, even if the turn is a computer's."""
        match = self._match
        if match.players[seat].kind == HUMAN:
            return True
        between_rounds = self._has_turns and match.game.is_between_rounds(match.state)
        return between_rounds and any(player.kind == HUMAN for player in match.players)

    def help_for(self, seat: int) -> Help:
        """On a computer's turn every person is looking on."""
        match = self._match
        return match.setups[seat].help if match.players[seat].kind == HUMAN else match.least_help

    def save(self) -> None:
        if self._slot.save(self._match):
            self._table.shell.notify(
                msg("The finished game is kept as it was. This is a copy, and is unranked.")
            )
        if self._rated:
            self._rated.keep_up()

    def unrank(self) -> None:
        self._slot.unrank()
        self.save()

    def on_enter(self) -> None:
        """Back from a sketch, its first move is ready before the dice are."""
        if self._rated:
            self._rated.keep_up()
        if sketched := self._sketch.next_move:
            self._table.suggest(sketched)

    def on_leave(self) -> None:
        self._bot_job.cancel()
        self._hint_job.cancel()
        self._timer.cancel()

    def on_change(self) -> None:
        self.on_leave()
        self._hint = None
        self._sketch.on_change()
        self.save()
        self._tell_the_cup()

    def on_still(self) -> None:
        table, match = self._table, self._match
        self._tell_the_cup()
        if sketched := self._sketch.next_move:
            table.suggest(sketched)
        if self._hint and not sketched and table.live and not table.why_not(self._hint.move):
            table.suggest(self._hint.move)
        elif not match.outcome and self._has_turns:
            computers = [seat for seat in table.movers if not self.takes_input(seat)]
            if computers:
                self._ask_bot(computers[0])

    def decorate(self, layout: Layout) -> None:
        if self._table.shows_moves and (hint := self._hint_on_show):
            self._table.guide(layout, hint.move)

    def heading(self, usual: Heading) -> Heading:
        return self._set_deal.heading if self._set_deal else usual

    def _play_again(self) -> None:
        if not self._set_deal:
            self._table.play_again()
            return
        again = Match(self._match.game, self._match.players, self._match.seed)
        again.setups = self._match.setups
        self._table.router.play(again)

    def prompt(self, usual: Prompt) -> Prompt:
        table = self._table
        if self._match.outcome or table.refusal or not self._has_turns:
            return usual
        if not self.takes_input(table.seat if usual.seat is None else usual.seat):
            return usual._replace(text=msg("The computer is taking its turn."))
        if (hint := self._hint_on_show) and hint.is_lost:
            return usual._replace(text=self._words_for_a_loss(), colour=theme.RED)
        if hint:
            action = table.key_for(hint.move)
            # For translators: {action} is the label of a key, such as "Roll".
            what = msg("Hint: {action}.", action=action.label) if action else msg("Hint: play this.")
            return usual._replace(text=sentences(what, hint.why), colour=theme.GREEN)
        if self._hint_job.is_pending:
            return usual._replace(text=msg("Thinking of a hint…"))
        if not table.aimed and not table.awaits_stage and (waiting := self._sketch.waiting):
            return usual._replace(text=sentences(waiting, usual.text))
        move = table.suggested
        if not move or move.is_roll or move != self._sketch.next_move:
            return usual
        if action := table.key_for(move):
            # For translators: {action} is the label of a key, such as "Discard".
            return usual._replace(text=msg("As sketched: {action}.", action=action.label))
        return usual._replace(text=sentences(msg("As sketched."), usual.text))

    @property
    def _hint_on_show(self) -> Hint | None:
        table, hint = self._table, self._hint
        return hint if hint and table.live and table.suggested == hint.move else None

    def _words_for_a_loss(self) -> Text:
        if self._match.game.info.cooperative:
            loss = msg("Hint: no move can win now, whatever is rolled.")
        else:
            loss = msg("Hint: every move loses, against the best play.")
        way_on = (
            msg("Undo takes back the last move.")
            if self._to_undo()
            else msg("This is the best that is left.")
        )
        return sentences(loss, way_on)

    def bar(self, usual: Bar) -> Bar:
        """An ending's buttons are on the right, where no press that was meant for a move can fall on one."""
        if self._table.result:
            return usual if usual.play else Bar(extras=_AFTERWARDS)
        return usual._replace(extras=(slots.SKETCH, slots.UNDO, slots.HINT)) if self._has_turns else usual

    def actions(self) -> list[Action]:
        match, router = self._match, self._table.router
        actions = []
        if self._table.result:
            way_on = self._rated.actions() if self._rated and not self._cup else self._way_to_the_cup()
            actions += [
                Action("play again", ("n",), msg("Play again"), self._play_again, primary=not way_on),
                Action("replay", ("v",), msg("Watch the replay"), self._table.watch_replay),
                Action("picture", ("p",), msg("Save a picture"), self._table.save_picture),
                Action("menu", ("m",), msg("Main menu"), router.to_menu),
                *way_on,
            ]
            if self._strategy.can_review(match):
                actions.append(
                    Action("review", (slots.REVIEW.key,), slots.REVIEW.label, self._table.review, False)
                )
        if self._has_turns:
            can_undo, hint = bool(self._to_undo()), self._hint_on_show
            actions += [
                Action(
                    "undo",
                    slots.UNDO_KEYS,
                    msg("Undo"),
                    self._undo,
                    can_undo,
                    can_undo and bool(hint and hint.is_lost),
                    listed=can_undo,
                ),
                Action(
                    "redo",
                    ("y", "ctrl+y", "ctrl+shift+z"),
                    msg("Redo"),
                    self._redo,
                    False,
                    listed=bool(match.redoable),
                ),
            ]
            if self._table.live and self._offers_hints:
                actions.append(Action("hint", ("q", "/", "shift+/"), msg("Hint"), self._ask_for_hint))
            advised = self._advised.actions()
            actions += [*advised, *self._sketch.offers()] if advised else self._sketch.actions()
        return actions

    def pause_choices(self) -> list[Choice]:
        deal = Choice("deal", msg("Copy the deal as a code"), self._copy_deal)
        if self._cup:
            return [
                *filter(None, [self._help_choice()]),
                deal,
                Choice("cup", msg("Back to the cup"), self._cup.go_on),
            ]
        text = msg("This game stays among your saved games.")
        ask = confirm(
            self._table.shell,
            msg("Start again?"),
            text,
            msg("Keep playing"),
            msg("New game"),
            self._play_again,
        )
        return [
            *filter(None, [self._help_choice(), self._back]),
            Choice("new game", msg("New game"), ask),
            deal,
        ]

    def _copy_deal(self) -> None:
        shell = self._table.shell
        shell.copy(code := write_deal(self._match))
        text = msg("To play these dice, open the week's game on the menu, and choose Paste a deal.")
        shell.open(ShowCode(shell, code, text))

    def _help_choice(self) -> Choice | None:
        """A finished game keeps the levels that it was played at."""
        shell, match = self._table.shell, self._match
        if match.outcome or not any(player.kind == HUMAN for player in match.players):
            return None
        dialog = help_choice.HelpDialog(shell, match, self._change_help)
        return Choice("help", help_choice.TITLE, partial(shell.open, dialog))

    def _change_help(self, levels: Mapping[int, Help]) -> None:
        for seat, level in levels.items():
            self._roster.keep_help(self._table.name(seat), seat, level)
        self._table.change_help(levels)

    def records(self, amount: Callable[[int], Text] | None) -> list[Text]:
        verdict = self._set_deal.verdict(self._match) if self._set_deal else ""
        return [*self._slot.records(amount), *filter(None, [verdict])]

    def foot(self, ui: Painter) -> Foot | None:
        table, rated = self._table, self._rated.foot(ui) if self._rated else None
        if table.result:
            offers = [each for each in self.actions() if each.id in ("next rival", "review")]
            return panels.stacked(rated, panels.buttons(ui, table.keyed(offers)))
        if offers := self._advised.actions() or self._sketch.offers():
            return panels.buttons(ui, table.keyed(offers), panels.SMALL_ROW)
        return self._remarks.foot(ui) if self._remarks and table.help.advises else rated

    def paint(self, ui: Painter, key_bar: Rect) -> None:
        table = self._table
        if self._standings and table.ceremony and not table.ceremony.count:
            room = key_bar._replace(y=key_bar.y - self.extra_room, height=cup_strip.HEIGHT)
            cup_strip.paint_cup_strip(ui, room, self._standings, *self._way_to_the_cup())

    def _way_to_the_cup(self) -> list[Action]:
        label = msg("To the podium") if self._ends_the_cup else msg("On with the cup")
        return [Action("cup", slots.WAY_ON_KEYS, label, self._cup.go_on, False)] if self._cup else []

    def _tell_the_cup(self) -> None:
        cup = self._cup.take_result(self._match) if self._cup and self._match.outcome else None
        self._standings, self._ends_the_cup = (cup.standings(), cup.is_over) if cup else ([], False)
        self.extra_room = cup_strip.HEIGHT + GAP if cup else 0

    def pause_note(self) -> Text:
        return msg("The game saves itself as you play.") if self._table.shell.all_is_saved else ""

    @property
    def _pause(self) -> float:
        return _BOT_PAUSE * 100 / self._table.shell.settings.animation_speed

    def _ask_bot(self, seat: int) -> None:
        """It thinks during the pause."""
        choose = partial(
            self._strategy.choose, self._match.players[seat].kind, SeatView.of(self._match, seat)
        )
        self._bot_job.cancel()
        self._bot_job = self._table.shell.jobs.start(
            choose, partial(self._make_for_bot, seat), partial(self._bot_failed, seat)
        )
        self._bot_job.hold()
        self._timer.start(self._pause, self._bot_job.collect)

    def _make_for_bot(self, seat: int, move: Move) -> None:
        table = self._table
        if refusal := self._match.game.refusal(table.state, seat, move):
            self._bot_failed(seat, JobError(f"it chose {move}, and was told: {refusal.reason}"))
            return
        if seat != table.seat:  # It moves alongside a person, who has the cursor.
            self._timer.start(0, partial(table.play, seat, move))
            return
        if not self._match.game.is_secret(move):
            table.show_move(move)
        self._timer.start(self._pause, partial(table.play, seat, move))

    def _bot_failed(self, seat: int, error: Exception) -> None:
        self._table.report_computer_fault(seat, error)
        # With the general strategy, since the game's own may be what is at fault.
        self._make_for_bot(seat, Strategy().choose("random", SeatView.of(self._match, seat)))

    def _ask_for_hint(self) -> None:
        """A computer player that moves alongside waits meanwhile, since its move would take the hint away."""
        self._bot_job.cancel()
        self._timer.cancel()
        if self._hint_seat not in (None, self._table.seat):
            self._hint_job.cancel()
            self._hint = None
        self._hint_seat = self._table.seat
        if self._hint:
            self._show_hint(self._hint)
            return
        self._table.refusal = None
        if not self._hint_job.is_pending:
            think = partial(self._strategy.hint, SeatView.of(self._match, self._table.seat))
            self._hint_job = self._table.shell.jobs.start(think, self._show_hint, self._hint_failed)
            self._hint_job.collect()

    def _show_hint(self, hint: Hint) -> None:
        if self._hint_seat != self._table.seat:
            return
        self._hint = hint
        self._table.suggest(hint.move)
        # Between rounds a person may ask on a computer's turn, and then it is for them all.
        people = {seat for seat, player in enumerate(self._match.players) if player.kind == HUMAN}
        self._match.hinted |= people & {self._table.seat} or people
        self.save()

    def _hint_failed(self, error: Exception) -> None:
        self._table.shell.report_fault(error, msg("The computer has no hint."))

    def _is_chosen(self, before: object, event: Event[Any]) -> bool:
        """By a person. Any other move would only be made again if it alone were taken back."""
        return self._match.players[event.seat].kind == HUMAN and not self._table.is_forced(before, event.seat)

    def _to_undo(self) -> int:
        """How many moves go back to just before a person's last choice."""
        match = self._match
        for count, event in enumerate(match.undoable, 1):
            if self._is_chosen(match.before(len(match.log) - count), event):
                return count
        return 0

    def _undo(self) -> None:
        if not (count := self._to_undo()):
            at_a_roll = msg("There is nothing to take back: undo never goes past a roll.")
            has_rolled = any(event.draws for event in self._match.log)
            self._table.refuse(Refusal(at_a_roll if has_rolled else msg("There is nothing to take back.")))
            return
        for _ in range(count):
            self._match.undo()
        self._match.has_undo = True
        self._table.changed()

    def _redo(self) -> None:
        table, match = self._table, self._match
        if not match.redoable:
            table.refuse(Refusal(msg("There is nothing to redo.")))
            return
        match.redo()
        table.changed(onwards=True)
        while match.redoable and not self._is_chosen(match.state, match.redoable[0]):
            table.world.stage.show(table.layout())
            match.redo()
            table.changed(onwards=True)
