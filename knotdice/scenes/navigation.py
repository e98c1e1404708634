"""Going from one scene to another. Scenes lead to each other in circles, so the imports wait until needed."""

from typing import Any

from knotdice.core.build import Build, Position
from knotdice.core.errors import UnreadableError
from knotdice.core.words import quoted
from knotdice.match.match import HUMAN, Match
from knotdice.rules.pieces import Page
from knotdice.store.saves import Slot
from knotdice.ui.app import App
from knotdice.ui.screen import Scene


def to_menu(app: App) -> None:
    from knotdice.scenes.menu import Menu

    app.go(Menu(app))


def set_up(app: App, game_id: str, people: int = 0) -> None:
    from knotdice.scenes.setup import Setup

    app.go(Setup(app, game_id, people))


def play(app: App, match: Match[Any], slot: Slot | None = None) -> None:
    from knotdice.bots.players import BOTS
    from knotdice.scenes.catalogue import CATALOGUE
    from knotdice.scenes.playing import Playing

    for player in match.players:
        if player.kind != HUMAN and player.kind not in BOTS:
            raise UnreadableError(
                f"that game has a kind of player, {quoted(player.kind)}, that this version lacks"
            )
    app.go(CATALOGUE[match.game.info.id].scene(app, match, Playing(slot or Slot(app.saves))))


def watch(app: App, match: Match[Any]) -> None:
    from knotdice.scenes.catalogue import CATALOGUE
    from knotdice.scenes.replay import Replay

    app.go(CATALOGUE[match.game.info.id].scene(app, match.until(0), Replay(match)))


def learn(app: App, lesson_id: str, then: str = "") -> None:
    """`then` is the lesson to offer afterwards."""
    from knotdice.scenes.catalogue import CATALOGUE
    from knotdice.scenes.lesson import Teacher
    from knotdice.scenes.lessons import LESSONS

    teacher = Teacher(lesson_id, LESSONS[lesson_id], then)
    app.go(CATALOGUE[teacher.lesson.game].scene(app, teacher.first_match(), teacher))


def workbench(app: App, build: Build | None = None, upright: bool = False, back: Scene | None = None) -> None:
    from knotdice.scenes.workbench import Workbench

    app.go(Workbench(app, build, upright, back))


def explore(app: App, page: Page, upright: bool, back: Scene) -> None:
    """Open a page, wall or building at the workbench, with every die just as it lies."""
    dice = (
        (Position(x, 0, -y) if upright else Position(x, y), die.orientation) for (x, y), die in page.placed
    )
    workbench(app, Build.of(dice), upright, back)
