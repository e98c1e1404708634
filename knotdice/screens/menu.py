"""The first screen: the games, and the way to everything else."""

from functools import partial

from PIL import Image, ImageOps

from knotdice.core.messages import Message, Text, msg, msg_n, one_of
from knotdice.games.registry import GAMES, SIDE_MODES
from knotdice.games.showcase import close_up
from knotdice.games.spec import Complexity, GameSpec
from knotdice.screens.save_rows import SaveRows, title_of
from knotdice.stage.layout import faded
from knotdice.stage.space import Rect
from knotdice.store.resources import ASSETS
from knotdice.store.saves import Saves
from knotdice.store.summary import DamagedSave, SavedGame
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
_CONTINUE_SHARE = 190
_COMPLEXITIES = {
    Complexity.LOW: msg("Low complexity"),
    Complexity.MEDIUM: msg("Medium complexity"),
    Complexity.HIGH: msg("High complexity"),
}


def player_counts(counts: tuple[int, ...]) -> Text:
    unbroken = len(counts) > 1 and len(counts) == counts[-1] - counts[0] + 1
    return f"{counts[0]}–{counts[-1]}" if unbroken else one_of(counts)


def suits(spec: GameSpec, people: int) -> bool:
    """Computer players can fill the other seats."""
    counts = spec.info.players
    return not people or people in counts or (spec.has_computers and people < counts[-1])


def _describe_people(people: int) -> Message:
    if people < 2:
        return msg("Just me") if people else msg("Any number")
    return msg_n("{count} person", "{count} people", people)


def _facts(spec: GameSpec) -> Message:
    counts, minutes = player_counts(spec.info.players), spec.card.minutes
    time = msg("{minutes} min", minutes=minutes) if minutes else msg("no limit")
    return msg("{counts} players, {time}", counts=counts, time=time)


def _paint_corner_tag(ui: Painter, text: Message, picture: Rect, top: float, align: float) -> None:
    """`align` is 0 for the picture's left, and 1 for its right."""
    words = ui.measure(text, theme.SMALL_BOLD)
    middle = picture.x + 13 + words / 2 + (picture.width - 26 - words) * align
    widgets.tag(ui, text, widgets.tag_rect(ui, text, middle, top), None, False)


class Menu(Scene):
    """The first screen, with a card for each game."""

    def __init__(self, shell: Shell, router: Router, saves: Saves) -> None:
        super().__init__()
        self.people = 0
        self._shell, self._router, self._saves = shell, router, saves
        self._latest: SavedGame | None = None

    def on_enter(self) -> None:
        self._find_latest()
        self.controls.focus = "continue" if self._latest else next(iter(GAMES))

    def _find_latest(self) -> None:
        self._latest = None
        for _, save in zip(range(_SAVES_TO_SEARCH), self._saves.newest_first(), strict=False):
            if isinstance(save, DamagedSave):
                self._shell.notify(
                    msg("{problem}. It is kept, under Saved games.", problem=save.problem), once=True
                )
            elif not save.finished:
                self._latest = save
                break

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
        ui.text("Knot Dice", head, theme.TITLE, theme.GOLD)
        foot = Rect(margin, ui.height - 84, head.width, 54)
        self._paint_cards(ui, Rect(margin, head.bottom + 10, head.width, foot.y - head.bottom - 20))
        ui.panel(foot)
        self._paint_buttons(ui, foot.inset(11, 10))
        ui.text(CREDITS, Rect(margin, foot.bottom + 3, head.width, 24), theme.SMALL, theme.VELLUM, 0.5)
        filter_box = Rect(head.right - 330, head.y + 4, 330, 48)
        book = Rect(filter_box.x - 168, filter_box.y, 160, filter_box.height)
        ui.panel(book)
        widgets.button(ui, "puzzles", msg("Puzzle book"), book.inset(9, 7), self._router.puzzle_book)
        ui.panel(filter_box)
        words, control = split(filter_box.inset(14, 9), 1, 1.25)
        ui.text(msg("At the table:"), words, theme.BOLD)
        widgets.chooser(
            ui, "people", control, range(7), self.people, partial(setattr, self, "people"), _describe_people
        )

    def _paint_buttons(self, ui: Painter, row: Rect) -> None:
        router, latest = self._router, self._latest
        buttons = [
            Choice("lesson", msg("First lesson"), partial(router.learn, BASICS)),
            *(
                Choice(mode.id, mode.label, partial(router.side_mode, mode.id))
                for mode in SIDE_MODES.values()
            ),
            Choice("workbench", msg("Workbench"), router.workbench),
            Choice("saved games", msg("Saved games"), partial(router.show_saved_games, self._find_latest)),
            Choice("scores", msg("Scores"), router.show_scores),
            Choice("settings", msg("Settings"), router.show_settings),
            Choice("quit", msg("Quit"), router.quit),
        ]
        shares = [ui.measure(button.label, theme.BOLD) + 24 for button in buttons]
        places = split(row, *([_CONTINUE_SHARE] if latest else []), *shares, gap=6)
        if latest:
            labels = (msg("Continue {title}", title=title_of(latest)), msg("Continue the last game"))
            label = next(
                (each for each in labels if ui.measure(each, theme.BOLD) < places[0].width - 8),
                msg("Continue"),
            )
            resume = SaveRows(self._shell, router, self._saves).resume
            buttons.insert(0, Choice("continue", label, partial(resume, latest.path)))
        has_a_lead = latest is not None or not self._shell.settings.lessons_done
        for at, (button, place) in enumerate(zip(buttons, places, strict=True)):
            widgets.button(ui, button.id, button.label, place, button.run, primary=at == 0 and has_a_lead)

    def _picture(self, spec: GameSpec, size: tuple[int, int]) -> Image.Image:
        """Pictures are baked so that the menu opens at once. One that has not been is drawn now."""
        path = ASSETS / "menu" / f"{spec.info.id}.jpg"
        if not path.exists():
            return self._shell.picture(close_up(spec), size)
        with Image.open(path) as image:
            image.draft("RGB", size)
            return ImageOps.fit(image, size, Image.Resampling.BILINEAR)

    def _paint_cards(self, ui: Painter, space: Rect) -> None:
        games = [spec for spec in GAMES.values() if suits(spec, self.people)]
        height = max(_LEAST_CARD, (space.height - 2 * 10 - 4) / 3)
        with ui.scrolling("games", space) as column:
            column.y += 2
            for at in range(0, len(games), 4):
                for spec, rect in zip(
                    games[at : at + 4], split(column.take(height, 10), 1, 1, 1, 1, gap=10), strict=False
                ):
                    self._paint_card(ui, spec, rect)
            column.y -= 10

    def _paint_card(self, ui: Painter, spec: GameSpec, rect: Rect) -> None:
        info, card = spec.info, spec.card
        hovered, focused = ui.control(
            Control(info.id, rect, partial(self._router.set_up, info.id, self.people))
        )
        ui.box(rect, theme.PAPER if hovered or focused else theme.VELLUM, 7)
        words = Column(Rect(rect.x + 10, rect.bottom - 50, rect.width - 20, 0))
        picture = Rect(rect.x + 4, rect.y + 4, rect.width - 8, words.y - rect.y - 5)
        ui.picture(("menu", info.id), picture, partial(self._picture, spec))
        styles = (theme.SUBHEAD._replace(size=size) for size in _NAME_SIZES)
        style = next((each for each in styles if ui.measure(info.name, each) < words.width), theme.BOLD)
        ui.text(info.name, words.take(26), style, theme.GREEN)
        row, facts = words.take(19), _facts(spec)
        room = row._replace(width=row.width - 30)
        if self.people and self.people not in info.players:
            longer = msg("{facts}, + computer", facts=facts)
            if ui.measure(longer, theme.SMALL) <= room.width:
                facts = longer
            else:
                _paint_corner_tag(ui, msg("+ computer"), picture, picture.y + 5, 1)
        ui.text(facts, room, theme.SMALL, theme.SOFT_INK)
        _paint_corner_tag(ui, card.genre.value, picture, picture.y + 5, 0)
        for pip in range(len(Complexity)):
            filled = pip < card.complexity
            ui.icon(
                "diamond",
                Rect(row.right - 29 + pip * 10, row.y + 5, 10, 10),
                faded(theme.DEEP_GOLD, 1 if filled else 0.22),
            )
        if hovered or focused:
            _paint_corner_tag(ui, _COMPLEXITIES[card.complexity], picture, picture.bottom - 27, 1)
            ui.box(rect.inset(-3), theme.GOLD, 10, 4 if focused else 2)
