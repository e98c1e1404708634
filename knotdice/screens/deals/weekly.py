"""The week's game: the same dice for everyone, the computer's score to beat, and who has tried."""

from collections.abc import Callable
from datetime import date, timedelta
from functools import partial
from typing import Any

from knotdice.core.messages import Text, msg
from knotdice.core.nouns import points
from knotdice.core.words import plain_name
from knotdice.engine.kinds import kind_name
from knotdice.engine.match import HUMAN, Match, Player
from knotdice.games.registry import GAMES
from knotdice.games.spec import GameSpec
from knotdice.jobs.job import Job
from knotdice.screens.game_cards import paint_picture
from knotdice.screens.reading import Reading
from knotdice.screens.save_rows import SaveRows
from knotdice.store import dates
from knotdice.store.saves import Saves
from knotdice.store.summary import DamagedSave, SavedGame
from knotdice.store.weekly import ScoreToBeat, WeekStore, monday_of, seed_of_week
from knotdice.table.hosts.set_deal import SetDeal
from knotdice.table.panels import Heading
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
    """Have the computer play the deal, unless its score is known or the week is past."""
    if store.score_on(game_id, seed) or seed != seed_of_week(dates.now()):
        return Job()
    failed = partial(shell.report_fault, consequence=msg("The computer has no score on these dice."))
    return shell.jobs.start_apart(partial(_rival_s_score, game_id, seed, RIVAL), store.keep, failed)


def _week_of(monday: date) -> Text:
    return msg("The week of {date}", date=dates.date_in_full(monday))


def set_deal_of(store: WeekStore, match: Match[Any]) -> SetDeal | None:
    """If it is this week's game, or an earlier week's."""
    spec, monday = GAMES[match.game.info.id], monday_of(match.seed)
    if (
        not (spec.card.weekly and monday)
        or [each.kind for each in match.players] != [HUMAN]
        or match.game.options
    ):
        return None
    return SetDeal(Heading(spec.card.weekly, _week_of(monday), spec.info.id), partial(verdict, store))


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
        saves: Saves,
        paste: Callable[[], None],
    ) -> None:
        """`paste` asks for some other deal."""
        super().__init__(shell)
        self._router, self._spec, self._store, self._saves, self._paste = router, spec, store, saves, paste
        today = dates.now().date()
        self._seed, self._monday = seed_of_week(today), today - timedelta(days=today.weekday())
        self._people = router.roster.here or [Player.unnamed(HUMAN, 0)]
        self._player = self._people[0]
        self._tries: list[SavedGame] = []
        self._latest: dict[str, SavedGame] = {}  # Each person's, by plain name.
        self._reading, self._rival = Reading(shell), work_out(shell, store, spec.info.id, self._seed)
        self._reading.start(saves.reading(since=dates.now() - timedelta(weeks=1)), self._find_tries)
        self.controls.focus = "play"

    def close(self) -> None:
        self._reading.cancel()
        self._rival.cancel()
        super().close()

    def _find_tries(self, saves: list[SavedGame | DamagedSave]) -> None:
        """Each person's first is listed, since after that the dice are known."""
        wanted = (self._spec.info.id, self._seed, [HUMAN], (), True)
        tries = (
            each
            for each in reversed(saves)
            if isinstance(each, SavedGame)
            and (each.game, each.seed, [one.kind for one in each.players], each.options, each.ranked)
            == wanted
        )
        first: dict[str, SavedGame] = {}
        for each in sorted(tries, key=lambda each: each.saved):
            self._latest[name := plain_name(each.players[0].name)] = each
            if each.finished:
                first.setdefault(name, each)
        self._tries = sorted(first.values(), key=lambda each: (each.winners, each.scores), reverse=True)
        self._player = next((each for each in self._people if self._under_way(each)), self._player)

    def _under_way(self, person: Player) -> SavedGame | None:
        latest = self._latest.get(plain_name(person.name))
        return latest if latest and not latest.finished else None

    def _way_to_play(self) -> Choice:
        if save := self._under_way(self._player):
            resume = partial(SaveRows(self.shell, self._router, self._saves).resume, save.path)
            return Choice("play", msg("Continue"), resume)
        has_tried = plain_name(self._player.name) in self._latest
        return Choice("play", msg("Play again") if has_tried else msg("Play"), self._play)

    def _play(self) -> None:
        match = Match(self._spec.rules(1), [self._player], self._seed)
        match.change_help(0, self._router.roster.help_of(self._player.name, 0))
        self._router.play(match)

    def paint(self, ui: Painter) -> None:
        spec, rival = self._spec, self._store.score_on(self._spec.info.id, self._seed)
        tries = _ROW * len(self._tries) + 32 if self._tries else 0
        space = self.frame(ui, spec.card.weekly, 700, _PICTURE + tries + 66 + 44 * bool(self._people[1:]))
        with ui.scrolling("week", space._replace(height=space.height - 50)) as column:
            picture, words = split(column.take(_PICTURE, 10), 1, 1.5, gap=18)
            paint_picture(ui, self.shell, spec.card, picture)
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
        play = [] if self._reading.is_pending else [self._way_to_play()]
        self.buttons(ui, space, [*play, Choice("paste", msg("Paste a deal"), self._paste), BACK])

    def _paint_challenge(self, ui: Painter, column: Column, rival: ScoreToBeat | None) -> None:
        ui.text(_week_of(self._monday), column.take(24), theme.BOLD)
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


def _paint_try(ui: Painter, column: Column, save: SavedGame, rival: ScoreToBeat | None) -> None:
    name, level, score = split(column.take(_ROW), 1, 1, 1.2)
    label = save.help[0].label
    ui.text(save.players[0].name, name, theme.BOLD)
    ui.text(msg("{level}, with hints", level=label) if save.hinted else label, level, colour=theme.SOFT_INK)
    result = points(save.scores[0]) if save.winners else msg("Lost")
    if rival and _beats(save.scores[0], bool(save.winners), rival):
        ui.text(
            msg("{score}, and beat {level}", score=result, level=kind_name(RIVAL)),
            score,
            theme.BOLD,
            theme.GREEN,
            1,
        )
    else:
        ui.text(result, score, align=1)
