"""How a race is presented: what is said at the top, each racer's card, and the signs between rounds."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import ClassVar

from knotdice.core.messages import Text, all_of, msg, sentences
from knotdice.engine.game import Game
from knotdice.engine.match import HUMAN, Match
from knotdice.games.races.controls import KEY_GROUP
from knotdice.games.races.handicap import adjusted, as_options
from knotdice.games.races.mat import Mat
from knotdice.games.races.nearness import dice_to_go, is_a_threat
from knotdice.games.races.options import HANDICAP, ONE_LOOP, SHAPES
from knotdice.games.races.race import Race, RacePhase
from knotdice.games.races.rules import KnotCall, RaceRules, S
from knotdice.games.races.view import handicaps, signs, words
from knotdice.games.races.view.cards import CardScore, RacerCard, paint_card
from knotdice.games.races.view.commentary import Commentary
from knotdice.games.races.view.ending import RaceEnding
from knotdice.games.races.view.input import LatePresses, RaceInput
from knotdice.games.races.view.mouse import RaceMouse
from knotdice.games.races.view.narrator import RaceNarrator
from knotdice.games.races.view.panels import EDGE, RacePanels
from knotdice.games.races.view.picture import RacePicture
from knotdice.games.races.view.seating import SCHEMES_TITLE, offer_schemes
from knotdice.games.races.view.spoken import hand_in_words, mat_in_words
from knotdice.games.races.view.stations import Stations
from knotdice.stage.space import Rect
from knotdice.table import panels
from knotdice.table.endings.card import paint_result
from knotdice.table.panels import GAP, Prompt
from knotdice.table.presenter import Presenter
from knotdice.table.table import Table
from knotdice.table.tools.tool import Tool
from knotdice.ui import key_bar, theme
from knotdice.ui.controls import Action, Choice
from knotdice.ui.key_bar import Bar, KeySlot
from knotdice.ui.painter import Painter

_HINTS, _NO_HINTS = msg("Hints"), msg("No hints")
_SKIP = msg("Skip")
_HINT_SLOT, _RULES_SLOT = KeySlot("hint", "tab", _NO_HINTS), KeySlot("rules", "f1", msg("Rules"))
_SKIP_SLOT, _PAUSE_SLOT = KeySlot("skip", "space", _SKIP), KeySlot("pause", "escape", msg("Pause"))


class RacePresenter(Presenter[S]):
    """The presenter that every race starts from. It owns the `Race`, and paints the cards and signs."""

    narrator = RaceNarrator
    clock_tick: ClassVar[int] = 1000  # In milliseconds.

    def __init__(self, table: Table[S]) -> None:
        super().__init__(table)
        match, host = table.match, table.host
        people = [
            seat
            for seat, player in enumerate(match.players)
            if player.kind == HUMAN and host.takes_input(seat)
        ]
        self._bystanders = {seat for seat, player in enumerate(match.players) if player.kind == HUMAN} - {
            *people
        }
        self.commentary = Commentary(table, lambda: self.race, self.clock_tick)
        self.race: Race[S] = Race(
            match, table.clock, self.commentary, people, not host.is_real_game, not table.shell.jobs.is_inline
        )
        self._known_stations: tuple[object, Stations] | None = None
        self.input = RaceInput(table, table.shell, table.clock, self.race, lambda: self.devices)
        self._mouse = RaceMouse(
            table,
            table.clock,
            self.race,
            self.input,
            lambda: self.devices,
            lambda: self.picture.places(self._match.state),
            lambda: table.shell.settings.two_taps,
        )
        self._late_presses = LatePresses(table, table.shell, table.clock, self.race, host.actions)
        table.menus.own_gestures = lambda: self._stations.explanations(self.name)

    @abstractmethod
    def picture_of(self, match: Match[S]) -> RacePicture[S]:
        """The game's picture, before the race's cursors are added."""

    @abstractmethod
    def score(self, seat: int) -> CardScore:
        """For the racer's card."""

    @abstractmethod
    def standing(self) -> Prompt:
        """What is at stake in this round."""

    @property
    def state(self) -> S:
        """The cards and the clock go back with the mats."""
        match: Match[S] = self.moves.match_in_view
        return match.state

    @property
    def picture(self) -> RacePicture[S]:
        race, commentary = self.race, self.commentary
        paused = bool(self.table.shell.dialogs) and race.phase is not RacePhase.WATCHING
        resuming = race.phase in (RacePhase.COUNTDOWN, RacePhase.WAITING) and not race.practice
        coached, advice = commentary.coached, commentary.advice
        room = self.viewport(*self.table.world.camera.window)
        return replace(
            self.picture_of(self._match),
            phase=race.phase,
            now=race.now,
            racers={seat: racer for seat, racer in race.racers.items() if seat not in self._bystanders},
            remarks=(commentary.remarks if self._match.state.running else {})
            | self._stations.remarks(coached),
            hinted={coached: advice.task} if coached is not None and advice and advice.task else {},
            false_callers=commentary.false_callers,
            earlier_rolls=race.practice_rolls,
            hidden=self._match.state.running and (paused or resuming),
            aspect=round(room.width / max(room.height, 1), 2),
        )

    @property
    def tools(self) -> Sequence[Tool]:
        return (self.input, self._mouse) if self._is_under_way else (self._late_presses,)

    @property
    def may_show_result(self) -> bool:
        return not self._is_under_way

    @property
    def marks_moves(self) -> bool:
        """Only in a replay. Racers have no time to read, and need the room."""
        return not (self.table.host.is_real_game or self.race.people)

    @property
    def devices(self) -> dict[int, str]:
        """Those of the people whose mats are on the table."""
        return self._stations.devices

    @property
    def is_compact(self) -> bool:
        """One line at the top holds all but the cards. A lesson or a replay needs more."""
        return self.table.host.is_real_game

    def on_enter(self) -> None:
        if self.race.people or self.table.host.is_real_game:
            self.race.begin()

    def on_still(self) -> None:
        self._late_presses.on_still()

    def save_work(self) -> None:
        if self.table.match.log and self._is_under_way:
            self.table.host.save()

    def on_help_change(self) -> None:
        self.race.change_hands()
        self.commentary.advise()

    def play_again(self, begin: Callable[[Game[S]], None]) -> None:
        """A handicap is adjusted to the result."""
        game, match = self.game, self.table.match
        assert isinstance(game, RaceRules)
        if not (match.outcome and game.has(HANDICAP)):
            begin(game)
            return
        others = {each for each in game.options if each.option is not HANDICAP}
        begin(type(game)(game.players, others | as_options(adjusted(match, game.handicaps)), game.first))

    def on_interrupt(self) -> None:
        if (
            self.race.phase in (RacePhase.COUNTDOWN, RacePhase.RACING, RacePhase.MOMENT)
            and not self.table.shell.dialogs
        ):
            self.table.menus.open_pause()

    def pause_choices(self) -> list[Choice]:
        choices = [
            Choice("race keys", msg("Keys for the races"), partial(self.table.router.show_keys, KEY_GROUP))
        ]
        if self.table.host.is_real_game and self.race.people and self._is_under_way:
            choices.insert(0, Choice("schemes", SCHEMES_TITLE, partial(offer_schemes, self.table, self.race)))
        return choices

    def actions(self) -> list[Action]:
        host, menus = self.table.host, self.table.menus
        if not self._is_under_way:
            looks = self.moves.actions() if self.marks_moves and not self.table.ceremony else []
            return [*host.actions(), *looks, *menus.actions()]
        # While people race, no stray letter may move the camera or open a page.
        rules = replace(menus.rules, keys=menus.rules.keys[-1:], in_bar=not self.is_compact)
        own = () if host.is_real_game else host.actions()
        skip = [Action("skip", ("space", "enter"), _SKIP, self.race.skip)] * self.race.is_between_computers
        return [
            *self._hint_actions(),
            *skip,
            *own,
            rules,
            menus.list_actions,
            replace(menus.pause, in_bar=True),
        ]

    def prompt(self) -> Prompt:
        return self.moves.prompt() or self.table.host.prompt(self._usual_prompt())

    def aim_in_words(self) -> list[Text]:
        """One voice cannot follow two people at once, so it follows the first."""
        picture = self.picture
        for seat in self.race.people if self._match.state.running and not picture.hidden else ():
            if racer := picture.racers.get(seat):
                return [*filter(None, (*hand_in_words(racer, picture.now), picture.remarks.get(seat)))]
        return []

    def table_in_words(self) -> list[Text]:
        picture, people = self.picture, self.race.people
        if picture.hidden:
            return [msg("The dice are hidden while the clock is stopped.")]
        now = max(picture.now, self._match.time)
        return [
            line
            for seat, mat in sorted(self._mats.items(), key=lambda each: each[0] not in people)
            for line in mat_in_words(self.name(seat), mat, now, picture.level(seat).keeps_books)
        ]

    def _usual_prompt(self) -> Prompt:
        race, call = self.race, self.state.last_call
        coached, advice = self.commentary.coached, self.commentary.advice
        if race.phase is RacePhase.MOMENT and call:
            return words.announcement(call, self.name(call.seat))
        if self.table.match.outcome:
            return self.game_over()
        if race.phase is RacePhase.WAITING:
            usual = Prompt(msg("Warm-up"), self.warm_up_text()) if race.practice else self.standing()
            waiting = msg("Waiting for {names}.", names=all_of(map(self.name, race.awaited)))
            handicap = handicaps.in_words(self.table.match) if not self.table.match.log else ""
            return usual._replace(text=sentences(usual.text, handicap or waiting))
        if call and call.seat in self.commentary.calls:
            return words.announcement(call, self.name(call.seat))
        if coached is not None and advice:
            hint = words.hint(advice, self.state.mats[coached])
            return self.standing()._replace(text=hint, colour=theme.GREEN)
        # An Expert whose knot is closed lacks only the call.
        if threats := [seat for seat in self._threats() if not self.state.mats[seat].is_tied]:
            warning = msg("One die to go for {names}!", names=all_of(map(self.name, threats)))
            return self.standing()._replace(text=warning, colour=theme.RED)
        return self.standing()

    def name(self, seat: int) -> Text:
        return self.table.name(seat)

    def warm_up_text(self) -> Text:
        if self.game.has(SHAPES) or self.game.has(ONE_LOOP):
            return sentences(msg("Nothing counts yet."), words.task(self.game))
        return msg("Nothing counts yet. Close a knot, or say that you are ready.")

    def clock_reading(self, milliseconds: int) -> str:
        return "{}:{:02}".format(*divmod(milliseconds // 1000, 60))

    def card(self, seat: int, mat: Mat) -> RacerCard:
        race = self.race
        is_racing = self.state.running and seat in self.state.racers and not race.practice
        card = RacerCard(seat, self.name(seat), CardScore() if race.practice else self.score(seat), mat.count)
        if is_racing:
            card = self.with_nearness(card, mat)
        press = partial(self._mouse.press_button, seat)
        return self._stations.on_card(card, self.input.last_press.get(seat), press)

    def with_nearness(self, card: RacerCard, mat: Mat) -> RacerCard:
        picture, now = self.picture_of(self._match), max(self.race.now, self.state.now)
        if mat.knots_asked > 1:
            knots = msg("Knot {number} of {asked}", number=mat.knots_tied + 1, asked=mat.knots_asked)
            card = card._replace(knots=CardScore(knots, f"{mat.knots_tied + 1}/{mat.knots_asked}"))
        if not picture.shows_nearness:
            return card
        level = picture.level(card.seat)
        return card._replace(to_go=dice_to_go(mat, now, level), is_a_threat=is_a_threat(mat, now, level))

    def viewport(self, width: float, height: float) -> Rect:
        host = self.table.host
        if self.shows_card:
            extra = host.extra_room + self._times_height(width)
            return panels.table_area(width, height, host.banner_height, extra)
        return self._panels(width, height).viewport

    def paint(self, ui: Painter) -> Rect:
        if self.table.ceremony:
            return self._paint_ending(ui)
        places, race, call = self._panels(ui.width, ui.height), self.race, self.state.last_call
        advice = self.commentary.advice
        for seat, rect in places.card_places().items():
            paint_card(ui, rect, places.cards[seat])
        if race.phase is RacePhase.COUNTDOWN:
            signs.paint_count(ui, places.viewport, race.count)
        elif call and self._is_shouting(call):
            signs.paint_shout(ui, self._foot_of_mat(call.seat), call)
        elif self._is_coaching and advice and advice.knot and not self.table.shell.dialogs:
            signs.paint_hint(ui, Rect(places.room.right + EDGE, places.room.y, *signs.HINT_SIZE), advice.knot)
        if self.marks_moves:
            self._paint_moves(ui)
        return self._paint_top(ui)

    def _foot_of_mat(self, seat: int) -> Rect:
        """On the screen. No knot reaches there: it is the tray, or the border that a cursor works in."""
        felt, camera = self.picture.places(self._match.state).mats[seat].felt, self.table.world.camera
        corners = ((felt.x, 0.0, felt.bottom - 1), (felt.right, 0.0, felt.bottom))
        (left, top), (right, bottom) = (camera.project(each).tolist() for each in corners)
        return Rect(left, top, right - left, bottom - top)

    def _paint_moves(self, ui: Painter) -> None:
        if self.moves.is_open and self.table.moves_shown:
            self.moves.paint_sheet(ui)
        else:
            with panels.side_panel(ui, self.table.menus.heading, self.moves.foot(ui)):
                pass

    def _paint_top(self, ui: Painter) -> Rect:
        bar, actions, clock = self._bar, self.actions(), signs.CLOCK_WIDTH + EDGE
        elapsed = 0 if self.race.phase is RacePhase.COUNTDOWN and not self.state.running else self._elapsed
        reading, is_urgent = self.clock_reading(elapsed), bool(self._threats())
        if not self.is_compact:
            height, side = self.table.host.banner_height, self._side_width
            panels.banner(ui, self.prompt(), height, right=clock + side)
            face = Rect(ui.width - side - GAP - signs.CLOCK_WIDTH, GAP, signs.CLOCK_WIDTH, height)
            signs.paint_clock(ui, face, reading, is_urgent)
            if self.marks_moves:
                return self.table.menus.paint_bar(ui, bar, actions)
            key_bar.paint(ui, bar, actions, panels.bottom_row(ui))
            return panels.bottom_row(ui)
        line = Rect(EDGE, EDGE, ui.width - 2 * EDGE, signs.HEADLINE_HEIGHT)
        keys = sum(slot.width + key_bar.GAP for slot in bar.extras)
        headline = line._replace(width=line.width - keys - clock)
        signs.paint_headline(ui, headline, self.prompt())
        signs.paint_clock(
            ui, line._replace(x=headline.right + EDGE, width=signs.CLOCK_WIDTH), reading, is_urgent
        )
        row = line._replace(y=line.centre[1] - key_bar.HEIGHT / 2, height=key_bar.HEIGHT)
        key_bar.paint(ui, bar, actions if self._is_under_way else (), row)
        return row

    def _paint_ending(self, ui: Painter) -> Rect:
        table, ceremony = self.table, self.table.ceremony
        assert ceremony is not None
        paint_result(ui, ceremony, table.host.foot(ui) if table.host.is_real_game else None)
        panels.banner(ui, self.prompt(), table.host.banner_height)
        keys = table.menus.paint_bar(ui, self._bar, self.actions())
        if isinstance(ending := ceremony.ending, RaceEnding):
            height, best = self._times_height(ui.width), ending.best_knot
            rect = keys._replace(y=keys.y - table.host.extra_room - height, height=height - GAP)
            signs.paint_times(ui, rect, ending.rounds, best, self.name(best.seat) if best else "")
        return keys

    def _times_height(self, window: float) -> float:
        ending = self.table.ceremony and self.table.ceremony.ending
        if not isinstance(ending, RaceEnding):
            return 0
        return signs.times_height(window - panels.PANEL_WIDTH - 3 * GAP, len(ending.rounds)) + GAP

    def _panels(self, width: float, height: float) -> RacePanels:
        host = self.table.host
        top = signs.HEADLINE_HEIGHT + EDGE + 4 if self.is_compact else host.banner_height + 2 * GAP
        width -= self._side_width + self._is_coaching * (signs.HINT_SIZE[0] + EDGE)
        bottom = EDGE if self.is_compact else panels.BAR_HEIGHT + 2 * GAP + host.extra_room
        cards = {seat: self.card(seat, mat) for seat, mat in self._mats.items()}
        return RacePanels(Rect(EDGE, top, width - 2 * EDGE, height - top - bottom), cards)

    @property
    def _is_coaching(self) -> bool:
        """The mats then make room for the knot that a hint shows."""
        return self.commentary.coached is not None

    @property
    def _side_width(self) -> float:
        return panels.PANEL_WIDTH + GAP if self.marks_moves else 0

    @property
    def _bar(self) -> Bar:
        keys = (
            [_SKIP_SLOT] if self.race.is_between_computers else [_HINT_SLOT] * (self._lone_person is not None)
        )
        keys += [_RULES_SLOT] * (not self.is_compact) + [_PAUSE_SLOT]
        return self.table.host.bar(Bar(extras=keys if self._is_under_way else ()))

    @property
    def _is_under_way(self) -> bool:
        return self.race.phase is not RacePhase.WATCHING

    @property
    def _match(self) -> Match[S]:
        """The one on the table."""
        return self.race.practice or self.moves.match_in_view

    @property
    def _mats(self) -> dict[int, Mat]:
        return replace(self.picture_of(self._match), phase=self.race.phase).mats(self._match.state)

    @property
    def _stations(self) -> Stations:
        """It is asked for many times in each frame."""
        borrower = self.input.borrower
        situation = (self._match, len(self._match.log), self.race.phase, borrower, self.race.match.setups)
        if not self._known_stations or self._known_stations[0] != situation:
            stations = Stations(self.table.shell, self.race, list(self._mats), borrower)
            self._known_stations = (situation, stations)
        return self._known_stations[1]

    @property
    def _elapsed(self) -> int:
        if self.race.practice:
            return 0
        return (self.race.now if self._is_under_way else self._match.time) - self.state.started

    @property
    def _lone_person(self) -> int | None:
        people = [seat for seat, player in enumerate(self.table.match.players) if player.kind == HUMAN]
        return people[0] if len(people) == 1 else None

    def _is_shouting(self, call: KnotCall) -> bool:
        is_a_pause = (
            self.race.phase in (RacePhase.MOMENT, RacePhase.WAITING) and not self._match.state.running
        )
        return call.correct and is_a_pause

    def _threats(self) -> list[int]:
        """A lone person needs no warning of themselves."""
        threats = self.commentary.threats if self.picture_of(self._match).shows_nearness else ()
        return [seat for seat in threats if seat != self._lone_person]

    def _hint_actions(self) -> list[Action]:
        seat = self._lone_person
        if self.race.phase is not RacePhase.RACING or seat not in self.race.racers:
            return []
        is_on = self._is_coaching
        toggle = partial(self._coach, None if is_on else seat)
        return [Action("hint", ("tab",), _NO_HINTS if is_on else _HINTS, toggle)]

    def _coach(self, seat: int | None) -> None:
        if seat is not None:
            self.table.match.hinted |= {seat}
            self.table.host.save()
        self.commentary.coach(seat)
        self.commentary.advise()
