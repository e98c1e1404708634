"""The one place that knows every screen, and hands each just what it needs.

A screen is imported when it is first wanted, so that the menu waits for none of them.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from knotdice.app.unsaved import QuitUnsaved
from knotdice.core.build import Build
from knotdice.core.errors import UnreadableError
from knotdice.core.messages import Text, msg
from knotdice.core.words import quoted
from knotdice.engine.match import HUMAN, Match
from knotdice.games.registry import GAMES, SIDE_MODES, find_lesson, spec_of
from knotdice.puzzles.grades import GRADES
from knotdice.puzzles.puzzle import Puzzle
from knotdice.puzzles.screens.routes import PuzzleRouter
from knotdice.screens.menu import Menu
from knotdice.stage.layout import Layout
from knotdice.store.bench import Bench
from knotdice.store.cups.cup import Cup
from knotdice.store.cups.store import CupStore
from knotdice.store.history.index import History
from knotdice.store.roster import Roster
from knotdice.store.saves import Saves, SaveSlot
from knotdice.store.weekly import WeekStore
from knotdice.table.ladder.reader import RatingsReader
from knotdice.table.lesson import BASICS
from knotdice.ui import sprites
from knotdice.ui.controls import Choice
from knotdice.ui.director import Director
from knotdice.ui.screen import Scene

if TYPE_CHECKING:
    from knotdice.bots.questions import Hint
    from knotdice.engine.deal import SeededGame
    from knotdice.puzzles.progress_store import ProgressStore
    from knotdice.screens.saved_games import SavedGames
    from knotdice.store.reviews.deck import Deck
    from knotdice.store.reviews.store import ReviewStore
    from knotdice.table.host import Host
    from knotdice.table.host_table import HostTable
    from knotdice.table.review.drill import Drill


def load_ahead() -> Iterator[None]:
    """The games, and the screens that a player is likely to want, a step at a time."""
    for _ in GAMES.values():
        yield
    sprites.load_art()
    yield
    for name in ("table.host_table", "table.scene", "table.hosts.playing", "screens.setup", "jobs.worker"):
        import_module(f"knotdice.{name}")
        yield
    for name in ("deals.weekly", "cup.bouts"):
        import_module(f"knotdice.screens.{name}")
        yield
    for spec in GAMES.values():
        spec.parts()
        yield
    for grade in GRADES:
        import_module("knotdice.puzzles.book").chapter(grade)
        yield
    for name in ("workbench.commands", "workbench.scene", "puzzles.screens.host", "puzzles.screens.contents"):
        import_module(f"knotdice.{name}")
        yield


class AppRouter(PuzzleRouter):
    """The router of the running program."""

    def __init__(self, director: Director, home: Path, saves: Saves) -> None:
        self.running = True
        self._director, self._shell, self._world = director, director.shell, director.world
        self._home, self._saves = home, saves
        self._side_modes: dict[str, Scene] = {}
        self._bench = Bench(home, saves.keeper)
        self.roster = Roster(home, saves.keeper, self._shell.settings.names)
        saves.renamed = self.roster.renamed
        self.cups = CupStore(home, GAMES, saves.keeper, self.roster.name_now, self._shell.notify)
        self._history = History(home, saves)
        self._ratings = RatingsReader(self._shell, self._history, self.roster.renamed)
        self._menu = Menu(self._shell, self, saves, self.cups, self._ratings)
        if self.roster.problem:
            self._shell.notify(self.roster.problem)

    def to_menu(self) -> None:
        self._director.go(self._menu)

    def suggest_a_game(self, ask_which_help: Callable[[Callable[[], None]], None]) -> None:
        from knotdice.screens.first_game import FirstGameDialog

        self._shell.open(FirstGameDialog(self._shell, self, ask_which_help))

    def ask_who_is_here(self) -> None:
        from knotdice.screens.whos_here import WhosHere

        label = msg("Continue the cup") if self.cups.under_way else msg("Plan a cup")
        self._shell.open(WhosHere(self._shell, self.roster, Choice("cup", label, self._bring_to_the_cup)))

    def _bring_to_the_cup(self) -> None:
        from knotdice.screens.cup.scene import CupScene

        was_under_way = self.cups.under_way is not None
        self.show_cup()
        if was_under_way and isinstance(scene := self._director.scene, CupScene):
            scene.take_the_roll()

    def show_cup(self, cup_id: str = "") -> None:
        from knotdice.screens.cup.scene import CupScene

        cup = self.cups.get(cup_id) if cup_id else self.cups.under_way
        if cup and cup.is_over:
            self.to_menu()
            if cup.played:
                self._show_podium(cup)
                self._shell.sound("chime")
        elif cup or self.roster.here[1:]:
            self._director.go(
                CupScene(self._shell, self, self._saves, self._history, self._ratings, self.cups, cup)
            )
        else:
            self.ask_who_is_here()

    def _show_podium(self, cup: Cup) -> None:
        from knotdice.screens.cup.podium import Podium

        self._shell.open(Podium(self._shell, cup, self._home / "pictures"))

    def set_up(self, game_id: str, people: int = 0) -> None:
        self._set_up(game_id, people)

    def _set_up(self, game_id: str, people: int = 0, deal: "SeededGame | None" = None) -> None:
        from knotdice.screens.setup import Setup

        stage, spec = self._world.stage, GAMES[game_id]
        self._director.go(
            Setup(self._shell, self, stage, self._saves, self._history, self._ratings, spec, people, deal)
        )

    def show_the_week(self, game_id: str) -> None:
        from knotdice.screens.deals.weekly import WeeklyDialog

        self._shell.open(
            WeeklyDialog(self._shell, self, GAMES[game_id], self._week, self._saves, self._ask_for_a_deal)
        )

    @cached_property
    def _week(self) -> WeekStore:
        return WeekStore(self._home, self._saves.keeper)

    def _ask_for_a_deal(self) -> None:
        from knotdice.screens.deals.codes import ask_for_deal

        ask_for_deal(self._shell, lambda deal: self._set_up(deal.game.info.id, deal=deal))

    def side_mode(self, mode_id: str) -> None:
        """Its screen is made once, since it may hold work that could not be saved yet."""
        if mode_id not in self._side_modes:
            make = SIDE_MODES[mode_id].screen
            self._side_modes[mode_id] = make(self._shell, self, self._world, self._home, self._saves.keeper)
        self._director.go(self._side_modes[mode_id])

    def play(self, match: Match[Any], slot: SaveSlot | None = None) -> None:
        self._play(match, slot or SaveSlot(self._saves))

    def _play(
        self, match: Match[Any], slot: SaveSlot, back: Choice | None = None, advice: "Hint | None" = None
    ) -> None:
        from knotdice.screens.cup.bouts import link_for
        from knotdice.screens.deals import weekly
        from knotdice.table.hosts.playing import PlayingHost

        spec = spec_of(match)
        for player in match.players:
            if player.kind != HUMAN and player.kind not in spec.computers:
                raise UnreadableError(
                    msg(
                        "that game has a kind of player, {kind}, that this version lacks",
                        kind=quoted(player.kind),
                    )
                )
        set_deal = weekly.set_deal_of(self._week, match)
        host = partial(
            PlayingHost,
            slot=slot,
            strategy=spec.strategy,
            offers_hints=spec.card.has_computers,
            roster=self.roster,
            ratings=self._ratings,
            back=back,
            advice=advice,
            cup=link_for(match, self.cups, self.roster, self.show_cup),
            set_deal=set_deal,
        )
        self.sit_down(match, host)
        if set_deal and not match.outcome:
            weekly.work_out(self._shell, self._week, spec.info.id, match.seed)
        if self._saves.has_many_unread and not match.outcome:  # Its result is compared with them all.
            self._shell.jobs.start_thread(self._saves.reading(), lambda saves: None, lambda error: None)

    def play_on(self, match: Match[Any], way_back: Text, advice: "Hint | None") -> None:
        slot = SaveSlot(self._saves, ranked=False)
        back = Choice("origin", way_back, partial(self.back_to, self._director.scene))
        self._play(match, slot, back, advice)
        slot.save(match)

    def watch(self, match: Match[Any], back: Scene | None = None) -> None:
        from knotdice.table.hosts.replay import ReplayHost

        spec = spec_of(match)
        host = partial(
            ReplayHost,
            whole=match,
            has_computers=spec.card.has_computers,
            back=back,
            has_review=spec.strategy.can_review(match),
        )
        self.sit_down(match.until(0), host)

    def review(self, match: Match[Any], back: Scene | None = None) -> None:
        from knotdice.store.reviews.store import fingerprint_of
        from knotdice.table.hosts.review import ReviewHost
        from knotdice.table.review.weighing import Weighing

        spec = spec_of(match)
        weighing = Weighing(self._shell, self._reviews, fingerprint_of(match), match, spec.strategy)
        host = partial(ReviewHost, weighing=weighing, has_computers=spec.card.has_computers, back=back)
        self.sit_down(match.until(0), host)

    def _begin_drill(self, deck: "Deck") -> None:
        from knotdice.table.review.drill import Drill

        self._go_on_with(
            Drill(self._shell, self._saves, self._reviews, deck, lambda match: spec_of(match).strategy)
        )

    def _go_on_with(self, drill: "Drill") -> None:
        from knotdice.screens.drill_pause import DrillPause
        from knotdice.table.hosts.drill import DrillHost

        def ask() -> bool:
            if question := drill.next_question():
                host = partial(
                    DrillHost, drill=drill, question=question, go_on=partial(self._go_on_with, drill)
                )
                self.sit_down(question.review.match.until(question.card.number - 1), host)
            return question is not None

        if not ask():
            self._director.go(DrillPause(self, drill, ask))

    @cached_property
    def _reviews(self) -> "ReviewStore":
        from knotdice.store.reviews.store import ReviewStore

        return ReviewStore(self._home, GAMES, self._saves.keeper)

    def teach(self, game_id: str, back: Choice | None = None) -> None:
        first = self._next_lesson(game_id)
        self.learn(first, "" if first == game_id else game_id, back)

    def _next_lesson(self, game_id: str, after: str = "") -> str:
        done = {after, *self._shell.settings.lessons_done}
        return next((each for each in (BASICS, *GAMES[game_id].lesson.needs) if each not in done), game_id)

    def learn(self, lesson_id: str, then: str = "", back: Choice | None = None) -> None:
        from knotdice.table.hosts.exercise import ExerciseHost
        from knotdice.table.hosts.lesson import LessonHost
        from knotdice.table.hosts.teaching import Course
        from knotdice.table.scene import TableScene

        rules, parts, lesson = find_lesson(lesson_id)

        def begin(exercise: int | None) -> None:
            def host(table: "HostTable[Any]") -> "Host":
                return (
                    LessonHost(table, course) if exercise is None else ExerciseHost(table, course, exercise)
                )

            match = lesson.first_match(rules, lesson_id, exercise)
            self._director.go(TableScene(self._shell, self, self._world, match, parts().presenter, host))

        following = find_lesson(self._next_lesson(then, lesson_id)) if then else None
        name = following.lesson.title or following.rules.info.name if following else ""
        course = Course(lesson_id, lesson, begin, then, name, back)
        begin(None if lesson.steps else 0)

    def sit_down(self, match: Match[Any], host: "Callable[[HostTable[Any]], Host]") -> None:
        from knotdice.table.scene import TableScene

        presenter = spec_of(match).parts().presenter
        self._director.go(TableScene(self._shell, self, self._world, match, presenter, host))

    def workbench(self, build: Build | None = None, doubts: Sequence[Text] = ()) -> None:
        from knotdice.workbench.scene import Workbench

        self._director.go(Workbench(self._shell, self, self._world, self._bench, build))
        self._show_doubts(doubts)

    def explore(self, build: Build, upright: bool, way_back: Text = "", is_solid: bool = False) -> None:
        from knotdice.core.knot_faces import KnotFaces
        from knotdice.workbench.scene import Workbench

        back = self._director.scene
        bench = Workbench(self._shell, self, self._world, self._bench, build, upright, back, way_back)
        if is_solid:
            bench.editor.show_faces(KnotFaces.OUTSIDE)
        self._director.go(bench)

    def export(self, layout: Layout, name: str, title: Text, caption: Text = "") -> None:
        from knotdice.workbench.exporting.dialog import ExportDialog
        from knotdice.workbench.exporting.subject import ExportSubject

        camera = self._world.camera
        subject = ExportSubject.on_table(layout, title)._replace(
            view=(camera.yaw, camera.pitch), table=layout if caption else None, caption=caption
        )
        self._shell.open(ExportDialog(self._shell, subject, self._home / "pictures", name=name))

    def puzzle_book(self) -> None:
        from knotdice.puzzles.screens.contents import PuzzleContents

        self._director.go(PuzzleContents(self._shell, self, self._progress))

    def open_puzzle(self, puzzle: Puzzle, doubts: Sequence[Text] = ()) -> None:
        from knotdice.puzzles.screens.host import puzzle_table

        self._director.go(puzzle_table(self._shell, self, self._world, self._progress, puzzle))
        self._show_doubts(doubts)

    def make_puzzle(self, build: Build) -> None:
        from knotdice.puzzles.screens.giving import offer_puzzle

        offer_puzzle(self._shell, self, self._progress.folder, build)

    @cached_property
    def _progress(self) -> "ProgressStore":
        from knotdice.puzzles.progress_store import ProgressStore

        return ProgressStore(self._home, self._saves.keeper)

    def _show_doubts(self, doubts: Sequence[Text]) -> None:
        for doubt in doubts:
            # For translators: a warning about a file, which lacks only its full stop.
            self._shell.notify(msg("{doubt}.", doubt=doubt))

    def back_to(self, scene: Scene) -> None:
        self._director.go(scene)

    def show_rules(self, page: str) -> None:
        from knotdice.screens.rules_page import RulesPage

        self._shell.open(RulesPage(self._shell, page))

    def show_settings(self) -> None:
        from knotdice.screens.settings import SettingsDialog

        self._shell.open(SettingsDialog(self._shell, self.show_keys))

    def show_keys(self, group: str = "") -> None:
        from knotdice.app.key_groups import every_key_group
        from knotdice.ui.input.keys_dialog import KeysDialog

        self._shell.open(KeysDialog(self._shell, every_key_group(), group))

    def show_saved_games(self, on_change: Callable[[], None]) -> None:
        self._shell.open(self._saved_games(on_change))

    def show_drills(self) -> None:
        self._shell.open(dialog := self._saved_games(lambda: None))
        dialog.show_mistakes()

    def _saved_games(self, on_change: Callable[[], None]) -> "SavedGames":
        from knotdice.screens.saved_games import SavedGames

        return SavedGames(self._shell, self, self._saves, self._reviews, self._begin_drill, on_change)

    def show_players(self) -> None:
        from knotdice.screens.players.dialog import PlayersDialog

        self._shell.open(
            PlayersDialog(self._shell, self, self._history, self._ratings, self.cups, self._saves.folder)
        )

    def show_scores(self) -> None:
        from knotdice.screens.cup.season import SeasonPage
        from knotdice.screens.scores import ScoresDialog

        season = SeasonPage(self.cups.finished, self._show_podium)
        self._shell.open(ScoresDialog(self._shell, self, self._saves, season))

    def quit(self) -> None:
        self._director.scene.save_work()
        if not (unsaved := self._saves.keeper.flush()):
            self._stop()
        elif not isinstance(self._director.screen, QuitUnsaved):
            self._shell.open(QuitUnsaved(self._shell, unsaved, self.quit, self._stop))

    def _stop(self) -> None:
        self.running = False
