"""Before a game: who plays, who starts, and the options, beside a glimpse of the table."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import combinations, islice
from typing import Any

from knotdice.bots.questions import SeatView
from knotdice.core.errors import SetupError
from knotdice.core.messages import Message, Text, fitted_name, in_a_row, msg, sentences
from knotdice.core.words import are_one_name, as_sentence
from knotdice.engine.chance import new_seed
from knotdice.engine.deal import SeededGame
from knotdice.engine.help import Help
from knotdice.engine.match import HUMAN, Match, Player
from knotdice.engine.options import TWO_SETS, Option, SeatNumberOption, SeatOption, Variant
from knotdice.games.spec import GameSpec
from knotdice.screens.regulars import paint_regulars
from knotdice.screens.seating import NEAREST, Seating, next_to_play
from knotdice.stage.layout import Layout
from knotdice.stage.space import Rect
from knotdice.stage.stage import Stage
from knotdice.store.history.index import History
from knotdice.store.history.ladder import ladder_for, ladders
from knotdice.store.saves import Saves
from knotdice.store.summary import SavedGame
from knotdice.table.help_choice import SHOWS, help_chooser
from knotdice.table.ladder.choice import describe_kind, paint_computer, paint_ladder
from knotdice.table.ladder.reader import RatingsReader
from knotdice.table.panels import GAP
from knotdice.ui import theme, widgets
from knotdice.ui.controls import Action, Choice, Control
from knotdice.ui.painter import Column, Painter, split
from knotdice.ui.router import Router
from knotdice.ui.screen import Scene
from knotdice.ui.shell import Shell

_WIDTH = 570
_LEVEL_WIDTH = 130
_NAMED_ABREAST = 3
_SHARES = (1.8, 1)  # Of a row: its words, and its chooser.
_PLAYERS, _CONTROLS, _OPTIONS = msg("Players"), msg("Controls"), msg("Options")  # The pages.
_PAGE_BUTTONS = {_CONTROLS: "controls", _OPTIONS: "options"}  # Each leads to its page, and back.
_RECENT = 8  # Games, by which to tell who has waited longest.
_PREVIEW_MOVES = 12
_PREVIEW_ASPECT = 1.0


class Setup(Scene):
    """The screen on which a game's players and options are chosen."""

    def __init__(
        self,
        shell: Shell,
        router: Router,
        stage: Stage,
        saves: Saves,
        history: History,
        ratings: RatingsReader,
        spec: GameSpec,
        people: int = 0,
        deal: SeededGame | None = None,
    ) -> None:
        """A deal settles the dice, the number of seats, the options and who starts."""
        super().__init__()
        self.spec, self.info = spec, spec.info
        self._shell, self._router, self._stage = shell, router, stage
        self._seat_choices = spec.parts().seat_choices(shell, spec.rules, history)
        self._roster = roster = router.roster
        self._deal, self._ratings = deal, ratings
        counts, names = (deal.game.players,) if deal else self.info.players, shell.settings.names
        if here := [each.name for each in roster.here]:
            people = people or len(here)
            latest = (each for each in islice(saves.newest_first(), _RECENT) if isinstance(each, SavedGame))
            names = next_to_play(here, min(people, counts[-1]), latest)
        stand_in = NEAREST if spec.card.has_computers else HUMAN
        self.seating = Seating(roster, counts, people, names, self._keep_names, stand_in, self._offered)
        self._controls_for: dict[int, str] = {}  # The remembered people whose controls were last looked up.
        self.first = 0
        self._explained = 0  # The seat whose level of help is put into words.
        self.options: set[Variant] = set()
        self._page = _PLAYERS
        self.problem: Text = ""
        self.controls.focus = "start"
        self._preview: tuple[object, Layout] = (None, Layout())

    def on_enter(self) -> None:
        self._ratings.refresh()

    def _offered(self, names: Sequence[str]) -> list[str]:
        return self._ratings.latest.offered(names, self.info.id)

    @property
    def count(self) -> int:
        return self.seating.count

    @property
    def players(self) -> tuple[Player, ...]:
        return self.seating.players()

    def _match(self, seed: int, more: Iterable[Variant] = ()) -> Match[Any]:
        """With the options that are ticked, and any more."""
        offered = (each for option in self._ticked_options for each in option.variants(self.count))
        options = self.options.intersection(offered).union(more)
        game = (
            self._deal.game if self._deal else self.spec.rules(self.count, options, self.first % self.count)
        )
        match = Match(game, self.players, seed)
        match.setups = self._seat_choices.setups(self.seating.people, self.count)
        for seat in self.seating.people:
            match.change_help(seat, self.seating.help_of(seat))
        return match

    @property
    def _ticked_options(self) -> list[Option]:
        return [each for each in self.info.options if not isinstance(each, SeatNumberOption)]

    def layout(self) -> Layout:
        key = (frozenset(self.options), self.first, self.players)
        if key != self._preview[0]:
            with suppress(SetupError):
                deal = self._deal
                match = self._match(deal.seed) if deal else _under_way(self.spec, self._match(0))
                picture = replace(self.spec.parts().picture(match), aspect=_PREVIEW_ASPECT)
                self._preview = (key, replace(picture.layout(match.state), tags=[]))
                self._stage.cut(self._preview[1])
        return self._preview[1]

    def viewport(self, width: float, height: float) -> Rect:
        if height > width:
            top = self._most_height(width, height) + GAP
            return Rect(0, top, width, height - top).inset(22)
        return Rect(_WIDTH + GAP, 0, width - _WIDTH - GAP, height).inset(22)

    def _most_height(self, width: float, height: float) -> float:
        """Of the panel. In an upright window the table lies below it."""
        return round(0.6 * height) if height > width else height - 2 * GAP

    def actions(self) -> list[Action]:
        return [Action("back", ("escape",), msg("Back"), self._back)]

    def _back(self) -> None:
        if self._page is _PLAYERS:
            self._router.to_menu()
        else:
            self._turn_to(_PLAYERS)

    def _turn_to(self, page: Message) -> None:
        self._page = page
        self.controls.scrollers.pop("setup", None)
        self.controls.focus = "start" if page is _PLAYERS else _PAGE_BUTTONS[page]

    def _start(self) -> None:
        self._fetch_controls()
        try:
            self._check_names()
            self._seat_choices.check(self.seating.people)
            match = self._match(
                self._deal.seed if self._deal else new_seed(), self._seat_choices.options(self._match(0))
            )
        except SetupError as error:
            self.problem = as_sentence(error.message)
            return
        self.seating.remember()
        self.seating.announce()
        for seat in self.seating.people:
            self._roster.keep_controls(match.players[seat].name, match.setups[seat])
        self._keep_names([each.name.text.strip() for each in self.seating.seats])
        self._router.play(match)

    def _fetch_controls(self) -> None:
        """Someone who has just sat down brings their own. The others keep what is chosen for them."""
        people, players, roster = self.seating.people, self.players, self._roster
        known = {seat: players[seat].name for seat in people if roster.find(players[seat].name)}
        if known == self._controls_for:
            return
        chosen = self._seat_choices.setups(people, self.count)
        new = {seat: name for seat, name in known.items() if self._controls_for.get(seat) != name}
        wishes = {seat: roster.controls_of(name) for seat, name in new.items()}
        wishes = {seat: wish for seat, wish in wishes.items() if wish.device}
        if wishes:
            self._seat_choices.start_from(
                wishes | {seat: chosen[seat] for seat in people if seat not in wishes}
            )
        self._controls_for = known

    def _check_names(self) -> None:
        for first, second in combinations((player.name for player in self.players), 2):
            if are_one_name(first, second):
                raise SetupError(
                    msg("two players are called {name}: give each a name of their own", name=second)
                )

    def _keep_names(self, names: list[str]) -> None:
        self._shell.change_settings(names=names + self._shell.settings.names[len(names) :])
        self.problem = ""

    def _choose_help(self, seat: int, level: Help) -> None:
        self.seating.choose_help(seat, level)
        self._explained = seat

    def _learn(self) -> None:
        self.seating.remember()  # Or the colours that newcomers chose would be lost.
        back = Choice("set up", msg("Set up a game"), partial(self._router.back_to, self))
        self._router.teach(self.info.id, back if self._deal else None)

    def _toggle(self, variant: Variant) -> None:
        followers = (
            each for each in self.info.variants(self.count) if each.option.goes_with == variant.option
        )
        together = {variant, *followers}
        self.options = self.options - together if variant in self.options else self.options | together
        self.problem = ""

    def paint(self, ui: Painter) -> None:
        rect, mark = Rect(GAP, GAP, _WIDTH, self._most_height(ui.width, ui.height)), len(ui.quads)
        inner = rect.inset(24, 16)
        head = Column(inner)
        ui.text(self.info.name, head.take(34), theme.HEADING, theme.GREEN, 0.5)
        self._paint_subtitle(ui, head)
        widgets.divider(ui, head)
        with ui.scrolling(
            "setup", Rect(inner.x, head.y + 4, inner.width, inner.bottom - head.y - 58)
        ) as column:
            self._paint_top_row(ui, column.take(widgets.ROW, 4))
            if self._page is _OPTIONS:
                self._paint_options(ui, column)
            elif self._page is _CONTROLS:
                self._paint_controls(ui, column)
            else:
                self._paint_players(ui, column)
            if self._deal:
                self._paint_deal(ui, column, self._deal)
        row = inner._replace(y=ui.shrink("setup") + 14, height=40)
        with ui.beneath(mark):
            ui.panel(rect._replace(height=row.bottom + 16 - rect.y))
        start, learn, rules, back = split(row, 1.3, 1.4, 1, 1)
        begin = partial(self._seat_choices.when_ready, self._start)
        widgets.button(ui, "start", msg("Start"), start, begin, primary=True)
        widgets.button(ui, "teach", msg("Teach me"), learn, self._learn)
        widgets.button(ui, "rules", msg("Rules"), rules, partial(self._router.show_rules, self.info.id))
        widgets.button(ui, "back", msg("Back"), back, self._back)

    def _paint_subtitle(self, ui: Painter, head: Column) -> None:
        """A problem, or else the options that are chosen, or else what the game is."""
        if self.problem:
            ui.paragraph(self.problem, head, theme.BODY, theme.RED, 0, 0.5)
        elif chosen := self._chosen_options():
            words = msg("Options: {options}.", options=in_a_row(each.label for each in chosen))
            ui.text(words, head.take(theme.BOLD.line), theme.BOLD, theme.GREEN, 0.5)
        else:
            ui.text(self.spec.card.pitch, head.take(theme.BODY.line), theme.BODY, theme.SOFT_INK, 0.5)

    def _chosen_options(self) -> list[Option]:
        offered = (each for option in self._ticked_options for each in option.variants(self.count))
        chosen = {each.option for each in self.options.intersection(offered)}
        return [each for each in self.info.options if each in chosen or self._seat_choices.has(each)]

    def _paint_top_row(self, ui: Painter, row: Rect) -> None:
        """The page's name, and the ways to the other pages."""
        words, button = split(row, *_SHARES)
        if self._page is not _PLAYERS:
            _paint_label(ui, words, self._page, self._why_unrated() if self._page is _OPTIONS else "")
            widgets.button(ui, _PAGE_BUTTONS[self._page], _PLAYERS, button, partial(self._turn_to, _PLAYERS))
            return
        seating = self.seating
        words, middle = split(words, words.width - _LEVEL_WIDTH, _LEVEL_WIDTH)
        has_controls = self._seat_choices.has_controls
        words, count = split(words, 1, 1) if has_controls else (words, middle)
        ui.text(_PLAYERS, words, theme.BOLD)
        widgets.chooser(ui, "players", count, seating.counts, self.count, partial(setattr, seating, "count"))
        if has_controls:
            turn = partial(self._turn_to, _CONTROLS) if seating.people else None
            widgets.button(ui, "controls", _CONTROLS, middle, turn)
        if self.info.options and not self._deal:
            widgets.button(ui, "options", _OPTIONS, button, partial(self._turn_to, _OPTIONS))

    def _paint_controls(self, ui: Painter, column: Column) -> None:
        players = self.players
        for seat in self.seating.people:
            name, choices = split(column.take(widgets.ROW, 4), 1, 2.6)
            widgets.emblem(ui, seat, name.x + 2, name.centre[1])
            name = name._replace(x=name.x + 32, width=name.width - 32)
            ui.text(fitted_name(players[seat].name), name, theme.BOLD)
            self._seat_choices.paint_controls(ui, choices, seat)

    def _paint_players(self, ui: Painter, column: Column) -> None:
        self._fetch_controls()
        seating = self.seating
        paint_regulars(
            ui, column, self._shell, self._roster, seating.is_seated, seating.toggle, seating.forget
        )
        players = self.players
        for number, seat in enumerate(self.seating.seats[: self.count]):
            name, kind = split(column.take(widgets.ROW, 4), *_SHARES)
            self._paint_emblem(ui, number, Rect(name.x, name.centre[1] - 13, 26, 26))
            name = name._replace(x=name.x + 32, width=name.width - 32)
            if seat.kind == HUMAN:
                name, level = split(name, name.width - _LEVEL_WIDTH, _LEVEL_WIDTH)
                next_field = partial(self.controls.navigate, "down")
                widgets.text_field(
                    ui, f"name {number}", name, seat.name, Player.unnamed(HUMAN, number).name, next_field
                )
                choose_help = partial(self._choose_help, number)
                help_chooser(ui, f"help {number}", level, self.seating.help_of(number), choose_help)
            else:
                paint_computer(ui, name, players[number], ladders().get(self.info.id))
            kinds = (HUMAN, *self.spec.line_up) if self.spec.card.has_computers else (HUMAN,)
            choose_kind = partial(seating.choose_kind, number)
            widgets.chooser(
                ui, f"kind {number}", kind, kinds, players[number].kind, choose_kind, describe_kind
            )
        self._explain_help(ui, column)
        self._paint_ladder(ui, column, [each.kind for each in players])
        if (rule := self.spec.card.starter) is not None and self.count > 1 and not self._deal:
            self._paint_starter(ui, column.take(38), rule)

    def _paint_starter(self, ui: Painter, row: Rect, rule: Text) -> None:
        words, control = split(row, *_SHARES)
        _paint_label(ui, words, msg("Who starts"), rule)
        widgets.chooser(
            ui,
            "first",
            control.inset(0, 2),
            range(self.count),
            self.first % self.count,
            partial(setattr, self, "first"),
            lambda seat: self.players[seat].name,
        )

    def _offer_the_ladder(self, ui: Painter, column: Column) -> None:
        """To someone who may be alone, and has yet to find that a seat can be the computer's."""
        seating = self.seating
        others = seating.seats[1 : self.count]
        if self.info.id not in ladders() or self.count != seating.counts[0] or self._roster.here[1:]:
            return
        if all(each.kind == HUMAN and not each.name.text for each in others):
            label = msg("Alone? Climb the ladder of computer rivals")
            widgets.button(ui, "alone", label, column.take(28, 6), self._play_alone)

    def _play_alone(self) -> None:
        for seat in self.seating.seats[1 : self.count]:
            seat.kind = NEAREST
        self.controls.focus = "start"

    def _paint_ladder(self, ui: Painter, column: Column, kinds: Sequence[str]) -> None:
        """A click on a rung seats its rival in the first computer's place."""
        if not (ladder := ladder_for(self.info.id, kinds)):
            self._offer_the_ladder(ui, column)
            return
        people = [self._ratings.latest.of(name, self.info.id) for name in self.seating.names]
        seat = next(each for each in self.seating.seats if each.kind != HUMAN)
        rated = msg("A rated game, unless you take a hint or undo a move.")
        if self.info.timed:
            rated = msg("A rated game, unless you take a hint.")
        ui.text(self._why_unrated() or rated, column.take(19, 4), theme.SMALL, theme.SOFT_INK)
        # Below the words, so that no rung comes up under the pointer that has just pressed "Alone?".
        paint_ladder(ui, column.take(44, 6), ladder, kinds, people, partial(setattr, seat, "kind"))

    def _why_unrated(self) -> Text:
        """Of a game against the ladder's rivals."""
        kinds = self.seating.kinds()
        if not (ladder := ladder_for(self.info.id, kinds)):
            return ""
        try:
            match = self._match(0)
        except SetupError as error:
            return as_sentence(error.message)
        return ladder.objection(kinds, [*match.game.options, *self._seat_choices.options(match)]) or ""

    def _explain_help(self, ui: Painter, column: Column) -> None:
        if people := self.seating.people:
            level = self.seating.help_of(self._explained if self._explained in people else people[0])
            words = msg("Help: {level}. {shows}", level=level.label, shows=SHOWS[level])
            ui.text(words, column.take(19, 4), theme.SMALL, theme.SOFT_INK)

    def _paint_emblem(self, ui: Painter, seat: int, rect: Rect) -> None:
        """A person's is a button, which changes their colour."""
        if seat in self.seating.people:
            recolour = partial(self.seating.next_colour, seat)
            spoken = msg("Change the colour of seat {number}", number=seat + 1)
            hovered, focused = ui.control(Control(f"colour {seat}", rect, recolour, spoken=spoken))
            if hovered or focused:
                ui.box(rect.inset(-2), theme.GREEN if focused else theme.DEEP_GOLD, 15, 2.5)
        widgets.emblem(ui, seat, rect.x + 2, rect.centre[1])

    def _paint_deal(self, ui: Painter, column: Column, deal: SeededGame) -> None:
        game = deal.game
        options = [each.label for each in self.info.options if game.has(each)]
        has_starter = self.spec.card.starter is not None and self.count > 1
        words = sentences(
            msg("The dice are those of the code."),
            msg("The first turn goes to {name}.", name=self.players[game.first].name) if has_starter else "",
            msg("Options: {options}.", options=in_a_row(options)) if options else "",
        )
        ui.paragraph(words, column, theme.BOLD, theme.GREEN)

    def _paint_options(self, ui: Painter, column: Column) -> None:
        if len(self._ticked_options) < len(self.info.options):
            with suppress(SetupError):
                self._seat_choices.paint_options(ui, column, self._match(0))
        for option in self._ticked_options:
            row = column.take(26)
            if isinstance(option, SeatOption):
                self._paint_seat_switches(ui, row, option)
            else:
                (choice,) = option.variants(self.count)
                forced = option is TWO_SETS and self.info.needs_two_sets(self.count)
                flip = None if forced else partial(self._toggle, choice)
                widgets.switch(ui, str(choice), option.label, row, forced or choice in self.options, flip)
            note = Column(Rect(column.x + 32, column.y - 2, column.width - 32, 0))
            ui.paragraph(option.help, note, theme.SMALL, theme.SOFT_INK, 4)
            column.y = note.y
        column.y -= 4  # The last note needs no gap below it.

    def _paint_seat_switches(self, ui: Painter, row: Rect, option: SeatOption) -> None:
        """All in one row. The emblems have names beside them where there is room."""
        used = ui.text(option.label, row._replace(x=row.x + 4, width=row.width / 3), theme.BOLD) + 20
        places = split(row._replace(x=row.x + used, width=row.width - used), *[1] * self.count, gap=2)
        for seat, (choice, place) in enumerate(zip(option.variants(self.count), places, strict=True)):
            name = self.players[seat].name
            label = msg("{option} for {name}", option=option.label, name=name)
            widgets.tick_box(
                ui, str(choice), label, place, choice in self.options, partial(self._toggle, choice)
            )
            widgets.emblem(ui, seat, place.x + 29, place.centre[1], 20)
            if self.count <= _NAMED_ABREAST:
                ui.text(
                    fitted_name(name), place._replace(x=place.x + 53, width=place.width - 53), theme.SMALL
                )


def _paint_label(ui: Painter, rect: Rect, label: Text, note: Text) -> None:
    if note:
        ui.text(label, rect._replace(y=rect.centre[1] - 19, height=20), theme.BOLD)
        ui.text(note, rect._replace(y=rect.centre[1] + 1, height=18), theme.SMALL, theme.SOFT_INK)
    else:
        ui.text(label, rect, theme.BOLD)


def _under_way(spec: GameSpec, match: Match[Any]) -> Match[Any]:
    """A few random moves in, since a bare table says little about a game."""
    while len(match.log) < _PREVIEW_MOVES and not match.game.info.timed and not match.outcome:
        seat = min(match.game.active(match.state))
        match.play(
            seat, spec.strategy.choose("random", SeatView(match.game, match.state, seat, len(match.log)))
        )
    return match.until(len(match.log) - 1) if match.outcome else match
