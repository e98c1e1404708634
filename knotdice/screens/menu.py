"""The first screen: the games, and the way to everything else."""

from functools import partial

from knotdice.core.messages import msg
from knotdice.engine.kinds import RIVALS, kind_name
from knotdice.engine.match import HUMAN, Player
from knotdice.games.card import Complexity, MenuCard
from knotdice.games.registry import CARDS, SIDE_MODES
from knotdice.screens.game_cards import company_note, facts_of, paint_corner_tag, paint_picture
from knotdice.screens.save_rows import SaveRows, title_of
from knotdice.stage.layout import faded
from knotdice.stage.space import Rect
from knotdice.store.cups.store import CupStore
from knotdice.store.history.ladder import Rating, ladders
from knotdice.store.saves import Saves
from knotdice.store.summary import DamagedSave, SavedGame
from knotdice.table.ladder.progress import BADGE_HEIGHT, paint_badge
from knotdice.table.ladder.reader import RatingsReader
from knotdice.table.lesson import BASICS
from knotdice.ui import theme, widgets
from knotdice.ui.controls import Action, Choice, Control
from knotdice.ui.dialogs import confirm
from knotdice.ui.painter import Column, Painter, split
from knotdice.ui.router import Router
from knotdice.ui.screen import Scene
from knotdice.ui.shell import Shell

CREDITS = msg(
    "Unofficial. Knot Dice is by Matthew O'Malley and Black Oak Games. "
    "Osbox and the Osbo dice are by Cameron Browne."
)
_SAVES_TO_SEARCH = 30
_LEAST_CARD = 96
_NAME_SIZES = range(theme.SUBHEAD.size, 14, -1)
_LEAD_WIDTH, _COMPANY_WIDTH = 300, 290
_COMPLEXITIES = {
    Complexity.LOW: msg("Low complexity"),
    Complexity.MEDIUM: msg("Medium complexity"),
    Complexity.HIGH: msg("High complexity"),
}


class Menu(Scene):
    """The first screen, with a card for each game."""

    def __init__(
        self, shell: Shell, router: Router, saves: Saves, cups: CupStore, ratings: RatingsReader
    ) -> None:
        super().__init__()
        self._shell, self._router, self._saves, self._cups = shell, router, saves, cups
        self._ratings = ratings
        self._unfinished: SavedGame | None = None  # The latest that is, other than a cup's.
        self._has_cup = False  # One is under way.
        self._last_played = ""  # A game's id.

    def on_enter(self) -> None:
        self._find_latest()
        self.controls.focus = self._first_step().id

    def _find_latest(self) -> None:
        self._cups.refresh()
        self._ratings.refresh()
        cup = self._cups.under_way
        self._unfinished, self._last_played, self._has_cup = None, "", cup is not None
        for _, save in zip(range(_SAVES_TO_SEARCH), self._saves.newest_first(), strict=False):
            if isinstance(save, DamagedSave):
                self._shell.notify(
                    msg("{problem}. It is kept, under Saved games.", problem=save.problem), once=True
                )
                continue
            self._last_played = self._last_played or save.game
            if not (save.finished or (cup and cup.dealt and cup.dealt.seed == save.seed)):
                self._unfinished = save
                break

    def _leads(self) -> list[Choice]:
        """What was left unfinished, and a game night if there is company. Neither hides the other."""
        router, leads = self._router, []
        if save := self._unfinished:
            resume = partial(SaveRows(self._shell, router, self._saves).resume, save.path)
            leads.append(Choice("continue", msg("Continue {title}", title=title_of(save)), resume))
        if self._has_cup:
            return [Choice("cup", msg("Continue the cup"), router.show_cup), *leads]
        here = len(router.roster.here)
        if here > 1 or not (here or self._last_played):
            leads.append(Choice("cup", msg("Start a game night"), router.show_cup))
        return leads

    def _first_step(self) -> Choice:
        router = self._router
        if leads := self._leads():
            return leads[0]
        if self._last_played:
            label = msg("Play {game} again", game=CARDS[self._last_played].name)
            people = 1 if self._progress_in(self._last_played) else 0
            return Choice("again", label, partial(router.set_up, self._last_played, people))
        if BASICS in self._shell.settings.lessons_done:
            return Choice(
                "suggest", msg("Suggest a game"), partial(router.suggest_a_game, lambda go_on: go_on())
            )
        return Choice("lesson", msg("New here? Take the first lesson"), partial(router.learn, BASICS))

    def actions(self) -> list[Action]:
        return [Action("quit", ("escape",), msg("Quit"), self._ask_to_quit)]

    def _ask_to_quit(self) -> None:
        if self._shell.all_is_saved:
            confirm(
                self._shell,
                msg("Quit?"),
                msg("Your games are saved."),
                msg("Stay"),
                msg("Quit"),
                self._router.quit,
            )()
        else:
            self._router.quit()  # It has a question of its own.

    def paint(self, ui: Painter) -> None:
        margin = max(16, (ui.width - 1400) / 2)
        head = Rect(margin, 10, ui.width - 2 * margin, 52)
        ui.text("Knot Dice", head._replace(x=head.x + 2, y=head.y + 2), theme.TITLE, faded(theme.NIGHT, 0.7))
        title = ui.text("Knot Dice", head, theme.TITLE, theme.GOLD)
        foot = Rect(margin, ui.height - 78, head.width, 48)
        company = Rect(head.right - _COMPANY_WIDTH, head.y + 4, _COMPANY_WIDTH, 48)
        steps = self._leads() or [self._first_step()]
        lead = min(_LEAD_WIDTH + 160 * len(steps[1:]), company.x - head.x - title - 24)
        places = split(company._replace(x=company.x - lead - 10, width=lead), *[1] * len(steps))
        for step, place in zip(steps, places, strict=True):
            self._paint_step(ui, place, step, step is steps[0])
        self._paint_cards(ui, Rect(margin, head.bottom + 10, head.width, foot.y - head.bottom - 20))
        self._paint_groups(ui, foot)
        with ui.read_as("", foot):  # It would stand before the focus at every return.
            ui.text(CREDITS, Rect(margin, foot.bottom + 3, head.width, 24), theme.SMALL, theme.VELLUM, 0.5)
        self._paint_company(ui, company)

    def _paint_company(self, ui: Painter, rect: Rect) -> None:
        """A button that shows who is here."""
        here, title = self._router.roster.here, msg("Who's here?")
        ui.panel(rect)
        button = rect.inset(10, 9)
        widgets.button(ui, "here", "" if here else title, button, self._router.ask_who_is_here)
        if not here:
            return
        widths = [ui.measure(each.name, theme.SMALL_BOLD) + 32 for each in here]
        has_names = sum(widths) <= button.width - 8
        words = ui.measure(title, theme.SMALL_BOLD) + 8
        x = button.centre[0] - (sum(widths) - 10 if has_names else 22 * len(here) + words) / 2
        for person, width in zip(here, widths, strict=True):
            widgets.badge(ui, theme.LOOKS[person.colour], x, button.centre[1], 16)
            if has_names:
                ui.text(person.name, button._replace(x=x + 22, width=width), theme.SMALL_BOLD)
            x += width if has_names else 22
        if not has_names:
            ui.text(title, button._replace(x=x + 6, width=button.right - x - 8), theme.SMALL_BOLD)

    def _paint_step(self, ui: Painter, rect: Rect, step: Choice, is_first: bool) -> None:
        is_too_long = step.id == "continue" and ui.measure(step.label, theme.BOLD) > rect.width - 16
        ui.box(rect, theme.GOLD if is_first else theme.VELLUM)
        widgets.button(
            ui,
            step.id,
            msg("Continue the last game") if is_too_long else step.label,
            rect,
            step.run,
            primary=is_first,
        )

    def _paint_groups(self, ui: Painter, row: Rect) -> None:
        """Things to do alone, what has been kept, and the program."""
        router = self._router
        lesson = Choice("lesson", msg("First lesson"), partial(router.learn, BASICS))
        groups = (
            [
                *[lesson] * (self._first_step().id != lesson.id),
                *(
                    Choice(f"week {card.id}", card.weekly, partial(router.show_the_week, card.id))
                    for card in CARDS.values()
                    if card.weekly
                ),
                Choice("puzzles", msg("Puzzle book"), router.puzzle_book),
                *(
                    Choice(each.id, each.label, partial(router.side_mode, each.id))
                    for each in SIDE_MODES.values()
                ),
                Choice("workbench", msg("Workbench"), router.workbench),
            ],
            [
                Choice(
                    "saved games", msg("Saved games"), partial(router.show_saved_games, self._find_latest)
                ),
                Choice("players", msg("Players"), router.show_players),
                Choice("scores", msg("Scores"), router.show_scores),
            ],
            [
                Choice("settings", msg("Settings"), router.show_settings),
                Choice("quit", msg("Quit"), router.quit),
            ],
        )
        # Only the words give way in a narrow window, so that a short label keeps its margins.
        words = [[ui.measure(each.label, theme.SMALL_BOLD) for each in group] for group in groups]
        margins = sum(16 * len(group) + 28 for group in groups) - 14
        scale = (row.width - margins) / sum(map(sum, words))
        shares = [[width * scale + 10 for width in own] for own in words]
        panels = split(row, *(sum(own) + 6 * len(own) + 14 for own in shares), gap=14)
        for group, own, panel in zip(groups, shares, panels, strict=True):
            ui.panel(panel)
            for each, place in zip(group, split(panel.inset(10, 9), *own, gap=6), strict=True):
                widgets.button(ui, each.id, each.label, place, each.run)

    def _paint_cards(self, ui: Painter, space: Rect) -> None:
        games = list(CARDS.values())
        height = max(_LEAST_CARD, (space.height - 2 * 10 - 4) / 3)
        with ui.scrolling("games", space) as column:
            column.y += 2
            for at in range(0, len(games), 4):
                for card, rect in zip(
                    games[at : at + 4], split(column.take(height, 10), 1, 1, 1, 1, gap=10), strict=False
                ):
                    self._paint_card(ui, card, rect)
            column.y -= 10

    def _progress_in(self, game_id: str) -> Rating | None:
        """That of the one who is here. If nobody has said, it is of whoever last had the first seat."""
        here = self._router.roster.here
        if game_id not in ladders() or here[1:]:
            return None
        if here:
            return self._ratings.latest.of(here[0].name, game_id)
        name = next(iter(self._shell.settings.names), "") or Player.unnamed(HUMAN, 0).name
        rating = self._ratings.latest.of(self._router.roster.renamed(name), game_id)
        return rating if rating.games else None

    def _paint_card(self, ui: Painter, card: MenuCard, rect: Rect) -> None:
        rating = self._progress_in(card.id)
        set_up = partial(self._router.set_up, card.id, 1 if rating else 0)
        hovered, focused = ui.control(Control(card.id, rect, set_up))
        ui.box(rect, theme.PAPER if hovered or focused else theme.VELLUM, 7)
        words = Column(Rect(rect.x + 10, rect.bottom - 50, rect.width - 20, 0))
        picture = Rect(rect.x + 4, rect.y + 4, rect.width - 8, words.y - rect.y - 5)
        paint_picture(ui, self._shell, card, picture)
        styles = (theme.SUBHEAD._replace(size=size) for size in _NAME_SIZES)
        style = next((each for each in styles if ui.measure(card.name, each) < words.width), theme.BOLD)
        ui.text(card.name, words.take(26), style, theme.GREEN)
        row, facts = words.take(19), facts_of(card)
        ui.text(facts, row._replace(width=row.width - 30), theme.SMALL, theme.SOFT_INK)
        has_tags = not rating or picture.height >= BADGE_HEIGHT + 34
        if rating and rating.games:
            paint_badge(ui, picture, ladders()[card.id], rating)
        elif rating:
            first = msg("Next: {rival}", rival=kind_name(RIVALS[0]))
            paint_corner_tag(ui, first, picture, picture.bottom - 27, 0)
        elif note := company_note(card, len(self._router.roster.here)):
            paint_corner_tag(ui, note, picture, picture.y + 5, 1)
        if has_tags:
            paint_corner_tag(ui, card.genre.value, picture, picture.y + 5, 0)
        for pip in range(len(Complexity)):
            filled = pip < card.complexity
            ui.icon(
                "diamond",
                Rect(row.right - 29 + pip * 10, row.y + 5, 10, 10),
                faded(theme.DEEP_GOLD, 1 if filled else 0.22),
            )
        if hovered or focused:
            if has_tags:
                top = picture.y + 5 if rating else picture.bottom - 27
                paint_corner_tag(ui, _COMPLEXITIES[card.complexity], picture, top, 1)
            ui.box(rect.inset(-3), theme.GOLD, 10, 4 if focused else 2)
