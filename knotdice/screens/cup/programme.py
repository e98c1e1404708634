"""A cup's games as a row of cards, and the choice of another in place of one."""

from collections.abc import Callable
from functools import partial

from knotdice.core.messages import Text, all_of, in_a_row, msg, msg_n, sentences
from knotdice.games.registry import GAMES
from knotdice.screens.cup.plan import alone_with, cup_games, keeps_some_waiting, needs_a_computer
from knotdice.screens.cup.schedule import is_for_two, minutes_left, schedule
from knotdice.screens.game_cards import paint_corner_tag, paint_picture
from knotdice.stage.layout import faded
from knotdice.stage.space import Rect
from knotdice.store.cups.cup import Bout, Cup
from knotdice.ui import theme, widgets
from knotdice.ui.dialogs import CANCEL, Dialog
from knotdice.ui.painter import Column, Painter, split
from knotdice.ui.shell import Shell


def form_of(cup: Cup, game_id: str) -> Text:
    """How those who are here would play it, and for how long."""
    alone = alone_with(cup, game_id)
    tables, parts = len(schedule(alone)), [msg("{minutes} min", minutes=minutes_left(alone))]
    if tables > 1 and is_for_two(game_id):
        parts.insert(0, msg_n("{count} duel", "{count} duels", tables))
    elif tables > 1:
        parts.insert(0, msg_n("{count} table", "{count} tables", tables))
    return in_a_row([*parts, *[msg("+ computer")] * needs_a_computer(cup, game_id)])


def progress_of(cup: Cup, number: int) -> Text:
    """Which of a round's tables is next. It is empty if there is only one."""
    done = len(cup.results_in(number))
    total = done + sum(each.round == number for each in schedule(cup))
    if total < 2 or done == total:
        return ""
    if is_for_two(cup.games[number]):
        return msg("Duel {number} of {total}", number=done + 1, total=total)
    return msg("Table {number} of {total}", number=done + 1, total=total)


def results_so_far(cup: Cup, number: int) -> Text:
    def result(bout: Bout) -> Text:
        people, points = bout.fixture.people, [each.points for each in bout.finishes]
        best = [name for name, own in zip(people, points, strict=True) if own == max(points)]
        if GAMES[cup.games[number]].info.cooperative and any(points):
            return msg("{names} won together", names=all_of(people))
        if GAMES[cup.games[number]].info.cooperative:
            return msg("{names} lost together", names=all_of(people))
        if rest := [name for name in people if name not in best]:
            return msg("{first} beat {second}", first=all_of(best), second=all_of(rest))
        return msg("{first} drew with {second}", first=people[0], second=all_of(people[1:]))

    # For translators: one result, such as "Aoife beat Bran", which lacks only its full stop.
    return sentences(*(msg("{result}.", result=result(each)) for each in cup.results_in(number)))


def _outcome(cup: Cup, number: int) -> Text:
    gains: dict[str, int] = {}
    for bout in cup.results_in(number):
        for name, finish in zip(bout.fixture.people, bout.finishes, strict=True):
            gains[name] = gains.get(name, 0) + finish.points
    best = [name for name, gain in gains.items() if gain == max(gains.values())]
    if best != list(gains):
        return msg("Won by {names}", names=all_of(best))
    if GAMES[cup.games[number]].info.cooperative:
        return msg("Won together") if any(gains.values()) else msg("Lost together")
    return msg("All level")


def paint_programme(
    ui: Painter, space: Rect, shell: Shell, cup: Cup, now: int | None, swap: Callable[[int], None]
) -> None:
    """`now` is the round that is played next."""
    for number, rect in enumerate(split(space, *[1] * len(cup.games), gap=10)):
        spec, is_closed = GAMES[cup.games[number]], number in cup.closed
        ui.box(rect, theme.VELLUM, 7)
        words = Column(Rect(rect.x + 10, rect.bottom - 52, rect.width - 20, 0))
        picture = Rect(rect.x + 4, rect.y + 4, rect.width - 8, words.y - rect.y - 6)
        paint_picture(ui, shell, spec.card, picture)
        if is_closed:
            ui.box(picture, faded(theme.NIGHT, 0.5), 0)
        paint_corner_tag(ui, spec.card.genre.value, picture, picture.y + 5, 0)
        fits = ui.measure(spec.info.name, theme.SUBHEAD) < words.width
        ui.text(spec.info.name, words.take(27), theme.SUBHEAD if fits else theme.BOLD, theme.GREEN)
        progress = progress_of(cup, number) if cup.results_in(number) else ""
        facts = _outcome(cup, number) if is_closed else progress or form_of(cup, spec.info.id)
        ui.text(facts, words.take(19), theme.SMALL, theme.SOFT_INK)
        if not is_closed:
            ui.box(button := Rect(picture.right - 80, picture.bottom - 33, 75, 28), theme.VELLUM)
            widgets.button(ui, f"swap {number}", msg("Swap"), button, partial(swap, number))
        if number == now:
            ui.box(rect.inset(-3), theme.GOLD, 10, 3)


class SwapDialog(Dialog):
    """A dialog with the games that are not in the cup."""

    def __init__(self, shell: Shell, cup: Cup, number: int, choose: Callable[[str], None]) -> None:
        super().__init__(shell)
        self._title = msg("In place of {game}", game=GAMES[cup.games[number]].info.name)
        self._forms = {each: form_of(cup, each) for each in cup_games() if each not in cup.games}
        self._unfair = {each for each in self._forms if keeps_some_waiting(cup, number, each)}
        self._choose, results = choose, len(cup.results_in(number))
        self._warning = sentences(
            msg_n(
                "Its result so far will be struck out.",
                "Its {count} results so far will be struck out.",
                results,
            )
            if results
            else "",
            msg("The game under way will be given up.")
            if cup.dealt and cup.dealt.fixture.round == number
            else "",
        )

    def paint(self, ui: Painter) -> None:
        warning = 22 * len(ui.lines(self._warning, theme.BOLD, 584)) + 10 if str(self._warning) else 0
        space = self.frame(ui, self._title, 640, 42 * len(self._forms) + 56 + warning)
        with ui.scrolling("games", space._replace(height=space.height - 50)) as column:
            if warning:
                ui.paragraph(self._warning, column, theme.BOLD, theme.RED, 10, 0.5)
            for game_id, form in sorted(self._forms.items(), key=lambda each: each[0] in self._unfair):
                spec, (button, words) = GAMES[game_id], split(column.take(36, 6), 1, 1.3, gap=14)
                choose = None if game_id in self._unfair else self.then(partial(self._choose, game_id))
                widgets.button(ui, game_id, spec.info.name, button, choose)
                facts = (
                    in_a_row([spec.card.genre.value, form])
                    if choose
                    else msg("Some would sit out twice running.")
                )
                ui.text(facts, words, colour=theme.SOFT_INK)
        self.buttons(ui, space, [CANCEL])
