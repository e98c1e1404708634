"""The end of a cup: its podium, its best knot and its closest game, as a picture to keep."""

from collections.abc import Sequence
from pathlib import Path

from PIL import Image

from knotdice.core.messages import Text, all_of, figures, fitted_name, in_a_row, msg, msg_n, msg_of
from knotdice.core.nouns import points
from knotdice.games.registry import GAMES
from knotdice.jobs.steps import Steps
from knotdice.render.picture import png_bytes
from knotdice.screens.cup.easel import Easel, Strokes
from knotdice.screens.cup.scoring import closest, has_scores
from knotdice.screens.knots import merit, paint_knot
from knotdice.stage.layout import faded
from knotdice.stage.space import Rect
from knotdice.store.cups.cup import Bout, Cup, Standing
from knotdice.store.dates import date_in_full
from knotdice.ui import theme, widgets
from knotdice.ui.dialogs import Dialog
from knotdice.ui.file_dialogs import ask_to_export, then_finished
from knotdice.ui.painter import Column, Painter, split
from knotdice.ui.shell import Shell

_SIZE, _SHARPNESS = (1080, 580), 2
_STEP_HEIGHTS = (1.0, 0.74, 0.54)  # By place, as shares of the tallest.
_NARROW_STEP = 110
_TITLE_LETTER = 22  # The width to allow for each, in the largest lettering.
_SAVE = msg("Save a picture")


def winners_of(cup: Cup) -> Text:
    names = [row.person.name for row in cup.standings() if row.place == 1]
    if cup.is_drawn:
        return msg("The cup is drawn")
    if names[1:]:
        return msg("{names} share the cup", names=all_of(names))
    return msg_of(names[0], "{name} wins the cup", "{name} win the cup")


def paint_podium(ui: Strokes, rect: Rect, cup: Cup) -> None:
    ui.box(rect, theme.VELLUM, 8)
    ui.box(rect.inset(6), theme.DEEP_GOLD, 5, 1.5)
    stage = rect.inset(18)
    if closest(cup) or any(bout.knot for bout in cup.played):
        stage, side = split(stage, 2.1, 1, gap=18)
        _paint_highlights(ui, side, cup)
    ui.box(stage, theme.GREEN, 5)
    ui.box(stage.inset(5), faded(theme.GOLD, 0.8), 3, 1)
    column = Column(stage.inset(22, 16))
    title = winners_of(cup)
    is_short = len(str(title)) * _TITLE_LETTER < column.width
    style = theme.TITLE if rect.height > 500 and is_short else theme.HEADING
    ui.text(title, column.take(58 if rect.height > 500 or not is_short else 38), style, theme.GOLD, 0.5)
    games = in_a_row(
        GAMES[cup.games[at]].info.name for at in sorted({each.fixture.round for each in cup.played})
    )
    ui.text(date_in_full(cup.began), column.take(24), theme.BOLD, theme.VELLUM, 0.5)
    ui.text(games, column.take(22, 6), theme.SMALL, theme.VELLUM, 0.5)
    standings = cup.standings()
    on_steps = [row for row in standings if row.place <= len(_STEP_HEIGHTS)]
    floor = stage.bottom - (48 if standings[len(on_steps) :] else 24)
    _paint_steps(ui, Rect(column.x, column.y, column.width, floor - column.y), on_steps, cup.is_drawn)
    if rest := standings[len(on_steps) :]:
        others = in_a_row(msg("{name} {points}", name=row.person.name, points=row.points) for row in rest)
        ui.text(others, Rect(column.x, floor + 8, column.width, 28), theme.BODY, theme.VELLUM, 0.5)


def _paint_steps(ui: Strokes, room: Rect, rows: Sequence[Standing], is_drawn: bool) -> None:
    """The winner is in the middle. With none, the steps are plain and low."""
    room = room.inset(max(0, room.width - 190 * len(rows)) / 2, 0)
    places = split(room, *[1] * len(rows), gap=6)
    for row, place in zip([*rows[1::2][::-1], *rows[::2]], places, strict=True):
        height = max(84, (room.height - 96) * _STEP_HEIGHTS[-1 if is_drawn else row.place - 1])
        step = place._replace(y=place.bottom - height, height=height)
        ui.box(step, theme.VELLUM if is_drawn else theme.MEDALS[row.place - 1], 4)
        ui.box(step.inset(4), faded(theme.NIGHT, 0.3), 2, 1)
        words = Column(step.inset(6, 2))
        ui.text("=" if is_drawn else str(row.place), words.take(54), theme.SCORE, theme.INK, 0.5)
        ui.text(points(row.points), words.take(22), theme.BOLD, theme.INK, 0.5)
        name, over_step = fitted_name(row.person.name), place._replace(y=step.y - 36, height=32)
        style = theme.HEADING if place.width > _NARROW_STEP else theme.BOLD
        ui.text(name, over_step, style, theme.PAPER, 0.5)
        widgets.badge(ui, theme.LOOKS[row.person.colour], place.centre[0] - 22, step.y - 62, 44)


def _paint_highlights(ui: Strokes, room: Rect, cup: Cup) -> None:
    column, near = Column(room), closest(cup)
    knots = [(bout.knot, bout) for bout in cup.played if bout.knot]
    if knots:
        knot, bout = max(knots, key=lambda each: merit(each[0]))
        ui.text(msg("The best knot"), column.take(34), theme.HEADING, theme.GREEN, 0.5)
        paint_knot(ui, knot, column.take(room.height - 86 - (132 if near else 0)).inset(6))
        game = GAMES[cup.games[bout.fixture.round]].info.name
        words = msg_n("{count} die, in {game}", "{count} dice, in {game}", len(knot), game=game)
        ui.text(words, column.take(24), theme.BOLD, theme.INK, 0.5)
        ui.text(all_of(bout.fixture.people), column.take(22, 6), theme.SMALL, theme.SOFT_INK, 0.5)
    if near:
        column.y = column.y if knots else room.centre[1] - 66
        ui.box(column.take(1, 14).inset(30, 0), faded(theme.DEEP_GOLD, 0.5 if knots else 0), 0)
        ui.text(msg("The closest game"), column.take(34), theme.HEADING, theme.GREEN, 0.5)
        ui.text(GAMES[cup.games[near.fixture.round]].info.name, column.take(26), theme.BOLD, theme.INK, 0.5)
        ui.text(_result(near), column.take(46), theme.BODY, theme.SOFT_INK, 0.5)


def _result(bout: Bout) -> Text:
    rows = sorted(zip(bout.fixture.people, bout.finishes, strict=True), key=lambda row: -row[1].points)
    if has_scores(bout):
        return in_a_row(
            msg("{name} {points}", name=name, points=figures(finish.score)) for name, finish in rows
        )
    return msg("{first} drew with {second}", first=rows[0][0], second=rows[1][0])


class Podium(Dialog):
    """A dialog with a finished cup's picture."""

    def __init__(self, shell: Shell, cup: Cup, folder: Path) -> None:
        super().__init__(shell)
        self._cup, self._folder = cup, folder
        self.controls.focus = "save"

    def paint(self, ui: Painter) -> None:
        width, height = min(_SIZE[0], ui.width - 24), min(_SIZE[1], ui.height - 76)
        card = Rect(round((ui.width - width) / 2), round((ui.height - height - 58) / 2), width, height)
        ui.box(Rect(0, 0, ui.width + 2, ui.height + 2), faded(theme.NIGHT, 0.85), 0)
        ui.panel(card)
        paint_podium(ui, card, self._cup)
        ui.panel(row := Rect(card.centre[0] - 220, card.bottom + 6, 440, 54))
        save, done = split(row.inset(10), 1, 1)
        widgets.button(ui, "save", _SAVE, save, self._save, primary=True)
        widgets.button(ui, "done", msg("Done"), done, self.close)

    def _save(self) -> None:
        name = f"cup-{self._cup.began:%Y-%m-%d}"
        ask_to_export(
            self.shell,
            _SAVE,
            self._folder,
            name,
            (".png",),
            lambda path: then_finished(self._draw(), png_bytes),
        )

    def _draw(self) -> Steps[Image.Image]:
        """On the window's thread, which alone may use the fonts."""
        yield 0.0
        easel = Easel(_SIZE, _SHARPNESS)
        paint_podium(easel, Rect(0, 0, *_SIZE), self._cup)
        return easel.image
