"""The first screen: the twelve games, and the way to everything else."""

from functools import partial

from PIL import Image, ImageOps

from knotdice.core.words import listed
from knotdice.render.layout import faded
from knotdice.render.space import Rect
from knotdice.rules.registry import GAMES
from knotdice.scenes import navigation
from knotdice.scenes.catalogue import CATALOGUE
from knotdice.scenes.dialogs import Choice, confirm
from knotdice.scenes.rules_page import BASICS
from knotdice.scenes.saved_games import SavedGames, resume
from knotdice.scenes.scores import Scores
from knotdice.scenes.settings import SettingsDialog
from knotdice.store.resources import ASSETS
from knotdice.store.saves import DamagedSave, SavedGame
from knotdice.ui import theme, widgets
from knotdice.ui.app import App
from knotdice.ui.controls import Action, Control
from knotdice.ui.painter import Column, Painter, split
from knotdice.ui.screen import Scene

CREDITS = (
    "Unofficial. Knot Dice is by Matthew O'Malley and Black Oak Games. "
    "Osbox and the Osbo dice are by Cameron Browne."
)
_SAVES_TO_SEARCH = 30
_LEAST_CARD = 96


def player_counts(counts: tuple[int, ...]) -> str:
    unbroken = len(counts) > 1 and len(counts) == counts[-1] - counts[0] + 1
    return f"{counts[0]}–{counts[-1]}" if unbroken else listed(counts, "or")


def suits(game_id: str, people: int) -> bool:
    """Computer players can fill the other seats."""
    counts = GAMES[game_id].info.players
    return not people or people in counts or (CATALOGUE[game_id].has_computers and people < counts[-1])


def _picture(game_id: str, size: tuple[int, int]) -> Image.Image:
    with Image.open(ASSETS / "menu" / f"{game_id}.jpg") as image:
        image.draft("RGB", size)
        return ImageOps.fit(image, size, Image.Resampling.BILINEAR)


class Menu(Scene):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.people = 0
        self._latest: SavedGame | None = None

    def on_enter(self) -> None:
        self._find_latest()
        self.controls.focus = "Continue" if self._latest else "kells"

    def _find_latest(self) -> None:
        self._latest = None
        for _, save in zip(range(_SAVES_TO_SEARCH), self.app.saves.newest_first(), strict=False):
            if isinstance(save, DamagedSave):
                self.app.notify_once(f"{save.problem}. It is kept, under Saved games.")
            elif not save.finished:
                self._latest = save
                break

    def actions(self) -> list[Action]:
        return [
            Action(
                ("escape",),
                "Quit",
                confirm(self.app, "Quit?", "Your games are saved.", "Stay", "Quit", self.app.quit),
            )
        ]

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
        ui.panel(filter_box)
        words, control = split(filter_box.inset(14, 9), 1, 1.25)
        ui.text("At the table:", words, theme.BOLD)

        def describe(people: int) -> str:
            return {0: "Any number", 1: "Just me"}.get(people, f"{people} people")

        widgets.chooser(
            ui, "people", control, range(7), self.people, partial(setattr, self, "people"), describe
        )

    def _paint_buttons(self, ui: Painter, row: Rect) -> None:
        app, latest = self.app, self._latest
        buttons: list[Choice] = [
            ("First lesson", partial(navigation.learn, app, BASICS)),
            ("Workbench", partial(navigation.workbench, app)),
            ("Saved games", partial(app.open, SavedGames(app, self._find_latest))),
            ("Scores", partial(app.open, Scores(app))),
            ("Settings", partial(app.open, SettingsDialog(app))),
            ("Quit", app.quit),
        ]
        places = split(row, *([2.1] if latest else []), *[1.1, 1.1, 1.2, 0.8, 0.9, 0.7], gap=6)
        if latest:
            label = f"Continue {latest.title or GAMES[latest.game].info.name}"
            label = label if ui.measure(label, theme.BOLD) < places[0].width - 8 else "Continue the last game"
            widgets.button(
                ui, label, places.pop(0), partial(resume, app, latest.path), primary=True, name="Continue"
            )
        for (label, run), place in zip(buttons, places, strict=True):
            widgets.button(
                ui,
                label,
                place,
                run,
                primary=label == "First lesson" and not (latest or app.settings.lessons_done),
            )

    def _paint_cards(self, ui: Painter, space: Rect) -> None:
        games = [game_id for game_id in GAMES if suits(game_id, self.people)]
        height = max(_LEAST_CARD, (space.height - 2 * 10 - 4) / 3)
        with ui.scrolling("games", space) as column:
            column.y += 2
            for at in range(0, len(games), 4):
                for game_id, rect in zip(
                    games[at : at + 4], split(column.take(height, 10), 1, 1, 1, 1, gap=10), strict=False
                ):
                    self._paint_card(ui, game_id, rect)
            column.y -= 10

    def _paint_card(self, ui: Painter, game_id: str, rect: Rect) -> None:
        info, entry = GAMES[game_id].info, CATALOGUE[game_id]
        hovered, focused = ui.control(
            Control(game_id, rect, partial(navigation.set_up, self.app, game_id, self.people))
        )
        ui.box(rect, theme.PAPER if hovered or focused else theme.VELLUM, 7)
        words = Column(Rect(rect.x + 10, rect.bottom - 50, rect.width - 20, 0))
        picture = Rect(rect.x + 4, rect.y + 4, rect.width - 8, words.y - rect.y - 5)
        ui.picture(("menu", game_id), picture, partial(_picture, game_id))
        ui.text(
            info.name,
            words.take(26),
            theme.SUBHEAD if ui.measure(info.name, theme.SUBHEAD) < words.width else theme.BOLD,
            theme.GREEN,
        )
        counts, row = player_counts(info.players), words.take(19)
        facts = f"{counts} players, {entry.time}" + (
            ", + computer" if self.people and self.people not in info.players else ""
        )
        ui.text(facts, row._replace(width=row.width - 30), theme.SMALL, theme.SOFT_INK)
        widgets.tag(
            ui,
            entry.kind,
            picture.x + 13 + ui.measure(entry.kind, theme.SMALL_BOLD) / 2,
            picture.y + 5,
            None,
            False,
        )
        complexity = f"{entry.complexity.capitalize()} complexity" if hovered or focused else ""
        for pip in range(3):
            filled = pip <= ("low", "medium", "high").index(entry.complexity)
            ui.icon(
                "diamond",
                Rect(row.right - 29 + pip * 10, row.y + 5, 10, 10),
                faded(theme.DEEP_GOLD, 1 if filled else 0.22),
            )
        if complexity:
            widgets.tag(
                ui,
                complexity,
                picture.right - 13 - ui.measure(complexity, theme.SMALL_BOLD) / 2,
                picture.bottom - 27,
                None,
                False,
            )
        if hovered or focused:
            ui.box(rect.inset(-3), theme.GOLD, 10, 4 if focused else 2)
