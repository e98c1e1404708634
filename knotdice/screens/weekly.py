"""The week's game: the same dice for everyone, the computer's score to beat, and who has tried."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial
from typing import Any

from knotdice.core.messages import Text, msg
from knotdice.core.nouns import points
from knotdice.core.words import plain_name
from knotdice.engine.help import Help
from knotdice.engine.kinds import kind_name
from knotdice.engine.match import HUMAN, Match, Player
from knotdice.games.registry import GAMES
from knotdice.games.spec import GameSpec
from knotdice.jobs.job import Job
from knotdice.screens.game_cards import paint_picture
from knotdice.store import dates
from knotdice.store.history.index import History, PastGame, PastSeat
from knotdice.store.weekly import ScoreToBeat, WeekStore, seed_of_week
from knotdice.ui import theme, widgets
from knotdice.ui.controls import Choice
from knotdice.ui.dialogs import BACK, Dialog
from knotdice.ui.painter import Column, Painter, split
from knotdice.ui.router import Router
from knotdice.ui.shell import Shell

RIVAL = "hard"
_PICTURE, _ROW = 150, 27


def _rival_s_score(game_id: str, seed: int, kind: str) -> ScoreToBeat:
    spec = GAMES[game_id]
    spec.play_out(match := spec.new_match([kind], seed))
    assert match.outcome is not None
    return ScoreToBeat(game_id, seed, match.outcome.scores[0], bool(match.outcome.winners))


def work_out(shell: Shell, store: WeekStore, game_id: str, seed: int) -> Job:
    """Have the computer play the deal, unless its score is known."""
    if store.score_on(game_id, seed):
        return Job()
    failed = partial(shell.report_fault, consequence=msg("The computer has no score on these dice."))
    return shell.jobs.start(partial(_rival_s_score, game_id, seed, RIVAL), store.keep, failed, is_modal=True)


def is_the_week_s(match: Match[Any]) -> bool:
    is_plain = [each.kind for each in match.players] == [HUMAN] and not match.game.options
    return is_plain and bool(GAMES[match.game.info.id].weekly) and match.seed == seed_of_week(dates.now())


def _beats(score: int, has_won: bool, rival: ScoreToBeat) -> bool:
    return has_won and (not rival.won or score > rival.score)


def verdict(store: WeekStore, match: Match[Any]) -> Text:
    """For the result of the week's game. It is empty until the computer's score is known."""
    outcome, rival, level = match.outcome, store.score_on(match.game.info.id, match.seed), kind_name(RIVAL)
    if not (outcome and rival):
        return ""
    if not rival.won:
        return msg("The computer, at {level}, lost with these dice.", level=level)
    if _beats(outcome.scores[0], bool(outcome.winners), rival):
        return msg("You beat {level}!\nIt scored {score}", level=level, score=points(rival.score))
    return msg("The score to beat is {score}.", score=points(rival.score))


class WeeklyDialog(Dialog):
    """The dialog from which one person plays the week's deal."""

    def __init__(
        self,
        shell: Shell,
        router: Router,
        spec: GameSpec,
        store: WeekStore,
        history: History,
        paste: Callable[[], None],
    ) -> None:
        """`paste` asks for some other deal."""
        super().__init__(shell)
        self._router, self._spec, self._store, self._history, self._paste = (
            router,
            spec,
            store,
            history,
            paste,
        )
        today = dates.now().date()
        self._seed, self._monday = seed_of_week(today), today - timedelta(days=today.weekday())
        self._people = router.roster.here or [Player.unnamed(HUMAN, 0)]
        self._player = self._people[0]
        self._tries: list[PastSeat] = []
        failed = partial(shell.report_fault, consequence=msg("The saved games could not be read."))
        self._jobs = (
            shell.jobs.start_thread(history.reading(), self._find_tries, failed, is_modal=True),
            work_out(shell, store, spec.info.id, self._seed),
        )
        self.controls.focus = "play"

    def close(self) -> None:
        for job in self._jobs:
            job.cancel()
        super().close()

    def _find_tries(self, games: list[PastGame]) -> None:
        """Each person's first, since after that the dice are known."""
        self._history.keep_index()
        first: dict[str, PastSeat] = {}
        for game in games:
            seat, *others = game.seats
            if (game.game, game.seed, seat.kind) == (self._spec.info.id, self._seed, HUMAN) and not (
                others or game.options
            ):
                name = self._router.roster.name_now(seat.name, game.ended)
                first[plain_name(name)] = seat._replace(name=name)
        self._tries = sorted(first.values(), key=lambda each: (each.has_won, each.score), reverse=True)

    def _play(self) -> None:
        match = Match(self._spec.rules(1), [self._player], self._seed)
        match.change_help(0, self._router.roster.help_of(self._player.name, 0))
        self._router.play(match)

    def paint(self, ui: Painter) -> None:
        spec, rival = self._spec, self._store.score_on(self._spec.info.id, self._seed)
        tries = _ROW * len(self._tries) + 32 if self._tries else 0
        space = self.frame(ui, spec.weekly, 700, _PICTURE + tries + 66 + 44 * bool(self._people[1:]))
        with ui.scrolling("week", space._replace(height=space.height - 50)) as column:
            picture, words = split(column.take(_PICTURE, 10), 1, 1.5, gap=18)
            paint_picture(ui, self.shell, spec, picture)
            self._paint_challenge(ui, Column(words), rival)
            if self._people[1:]:
                words, control = split(column.take(widgets.ROW, 10), 1, 1.5, gap=18)
                ui.text(msg("Who plays"), words, theme.BOLD)
                choose = partial(setattr, self, "_player")
                widgets.chooser(
                    ui, "player", control, self._people, self._player, choose, lambda each: each.name
                )
            if self._tries:
                ui.text(msg("First tries"), column.take(32), theme.SUBHEAD, theme.GREEN)
            for each in self._tries:
                _paint_try(ui, column, each, rival)
        self.buttons(
            ui,
            space,
            [
                Choice("play", msg("Play"), self._play),
                Choice("paste", msg("Paste a deal"), self._paste),
                BACK,
            ],
        )

    def _paint_challenge(self, ui: Painter, column: Column, rival: ScoreToBeat | None) -> None:
        week = msg("The week of {date}", date=dates.date_in_full(self._monday))
        ui.text(week, column.take(24), theme.BOLD)
        ui.paragraph(msg("Everyone has the same dice, and plays them alone."), column, colour=theme.SOFT_INK)
        level = kind_name(RIVAL)
        if rival and rival.won:
            ui.text(
                msg("{score} to beat", score=points(rival.score)), column.take(36), theme.HEADING, theme.GREEN
            )
            words = msg("The computer scored that at {level}, with no look at the dice to come.", level=level)
        elif rival:
            words = msg("The computer lost with them at {level}, so any win beats it.", level=level)
        else:
            words = msg("The computer is playing them at {level}. You need not wait.", level=level)
        ui.paragraph(words, column, theme.SMALL, theme.SOFT_INK)


def _paint_try(ui: Painter, column: Column, seat: PastSeat, rival: ScoreToBeat | None) -> None:
    name, level, score = split(column.take(_ROW), 1, 1, 1.2)
    label = Help(seat.help).label
    ui.text(seat.name, name, theme.BOLD)
    ui.text(
        msg("{level}, with hints", level=label) if seat.had_hints else label, level, colour=theme.SOFT_INK
    )
    result = points(seat.score) if seat.has_won else msg("Lost")
    if rival and _beats(seat.score, seat.has_won, rival):
        ui.text(
            msg("{score}, and beat {level}", score=result, level=kind_name(RIVAL)),
            score,
            theme.BOLD,
            theme.GREEN,
            1,
        )
    else:
        ui.text(result, score, align=1)
