"""Every screen, in the smallest usual window. Nothing is clipped in any language, and in a made-up one there
is no plain English."""

import os
import shutil
from datetime import datetime
from functools import partial
from pathlib import Path
from unittest.mock import patch

import every_screen
import messages
import pytest

from knotdice.app.unsaved import QuitUnsaved
from knotdice.core.messages import catalogue_in_use, msg, use_catalogue
from knotdice.engine.match import HUMAN, Player
from knotdice.engine.options import written
from knotdice.games.registry import GAMES
from knotdice.puzzles import book
from knotdice.puzzles.registry import KINDS
from knotdice.screens.rules_page import RulesPage
from knotdice.screens.rules_text import read_page
from knotdice.stage.space import Rect
from knotdice.store import dates, files, languages
from knotdice.store.resources import RULES
from knotdice.ui import display, widgets
from knotdice.ui.screen import Scene
from tests.games.trial.test_trial import tie
from tests.golden.playthrough import recorded
from tests.puzzles.players import sit_down, solve_by_keys
from tests.screens.made_up_language import CODE, translate, write_catalogue
from tests.screens.proofreader import Proofreader
from tests.ui.input.offered import keys_not_offered

PAGES = [path.stem for path in RULES.glob("*.md")]


@pytest.fixture(scope="module")
def catalogue(tmp_path_factory):
    write_catalogue(folder := tmp_path_factory.mktemp("languages"))
    return folder


@pytest.fixture
def hand(launch, catalogue, monkeypatch):
    monkeypatch.setattr(display, "Painter", Proofreader)
    use_catalogue(catalogue, CODE)
    yield launch((960, 600))
    use_catalogue(catalogue, "en")


def clipped(hand):
    return hand.app.director.paint().clipped(is_still=not (hand.stage.busy or hand.camera.moving))


def faults(hand):
    """A notice may lie over anything, so the screen is measured without them."""
    director = hand.app.director
    director.refresh()
    is_rules = isinstance(hand.screen, RulesPage)
    titles = [read_page(page)[0].text for page in PAGES if is_rules]
    english = list(director.paint().english(titles, unread=PAGES if is_rules else ()))
    while hand.shell.notices.next_wake:
        hand.shell.notices.advance(hand.shell.notices.next_wake)
        english += director.paint().english(titles, unread=PAGES if is_rules else ())
    return [*english, *clipped(hand), *keys_not_offered(hand)]


def faults_in(hand, code, name):
    """The language is changed under the screen, as Settings does."""
    made_up = catalogue_in_use()
    languages.speak(code)
    try:
        hand.app.director.refresh()
        keep_picture(hand, code, name)
        return [f"{code}: {fault}" for fault in clipped(hand)]
    finally:
        use_catalogue(*made_up)


def keep_picture(hand, code, name):
    if folder := os.environ.get("KNOTDICE_TOUR"):
        hand.settle()
        hand.screenshot().save(Path(folder) / f"{code}-{name}.png")


def check(hand, *parts):
    """With KNOTDICE_TOUR set to a folder, a picture of each screen is left there."""
    found = {}
    for part in parts:
        for name in part(hand):
            found = dict.fromkeys(faults(hand), name) | found
            keep_picture(hand, CODE, name)
            for code in languages.codes()[1:]:
                found = dict.fromkeys(faults_in(hand, code, name), name) | found
            hand.app.director.refresh()
    assert not found, "\n".join(f"{name}: {fault}" for fault, name in found.items())


def between_people(game_id):
    match = recorded(game_id)
    match.players = tuple(Player.unnamed(HUMAN, seat) for seat in range(len(match.players)))
    return match


def played_badly_with_every_option(game_id):
    spec = GAMES[game_id]
    players = spec.info.players[-1]
    one_of_each = {variant.option.name: variant for variant in spec.info.variants(players)}.values()
    match = spec.new_match(["random"] * players, 1, written(spec.rules(players, one_of_each).options))
    spec.play_out(match, 80)
    match.players = tuple(Player.unnamed(HUMAN, seat) for seat in range(players))
    return match


def solved_puzzles(hand):
    for kind in KINDS:
        sit_down(hand, book.row(kind, 1)[0])
        solve_by_keys(hand)
        hand.wait(3)
        yield f"puzzle-{kind}-solved"
    hand.key("m")
    yield "puzzle-contents-with-stars"
    with patch.object(dates, "now", lambda: datetime(2026, 9, 28, 12).astimezone()):
        hand.router.puzzle_book()
        hand.click("chapter -1")
        hand.click("timed")
        hand.click("daily")
        hand.wait(0.2)
        yield "puzzle-daily"
        solve_by_keys(hand)
        hand.wait(3)
        yield "puzzle-daily-solved"
        hand.key("enter")
        yield "puzzle-calendar"


def finished_time_trial(hand):
    hand.router.side_mode("time trial")
    hand.click("rung 4")
    tie(hand)
    hand.wait(3)
    yield "time-trial-end"
    hand.act("ladder")
    yield "time-trial-with-a-time"


def trouble_with_files(hand):
    games = files.home() / "games"
    games.mkdir(parents=True)
    (games / "kells.json").write_text("[]", encoding="utf-8")
    yield from every_screen.records(hand)
    shutil.rmtree(games)
    games.touch()  # No game can be saved in it.
    hand.router.play(between_people("kells").until(0))
    hand.key("space")
    hand.wait(1)
    hand.router.quit()
    assert isinstance(hand.screen, QuitUnsaved)
    yield "quit-unsaved"


def test_the_language_is_a_third_longer_and_keeps_its_placeholders():
    english = "{name} placed a rounded corner, and it leaves {count} open ends."
    made_up = translate(english)
    assert messages.placeholders(made_up) == {"name", "count"}
    assert len(made_up) - len(english) == pytest.approx((len(english) - len("{name}{count}")) / 3, abs=1)
    assert not translate("PgDn").isascii()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("paint", "fault"),
    [
        (lambda ui: ui.text("Roll", Rect(20, 20, 200, 22)), "plain English"),
        (lambda ui: ui.text(msg("Not in any catalogue"), Rect(20, 20, 200, 22)), "plain English"),
        (lambda ui: widgets.button(ui, "b", msg("Settings"), Rect(20, 20, 40, 34), print), "cut short"),
        (
            lambda ui: (ui.panel(Rect(0, 0, 50, 50)), ui.text(msg("Settings"), Rect(20, 20, 200, 22))),
            "overflows",
        ),
        (lambda ui: ui.text(msg("Settings"), Rect(930, 20, 200, 22)), "overflows"),
        (lambda ui: [ui.text(each, Rect(20, 20, 200, 22)) for each in (msg("Settings"), "12")], "overlap"),
    ],
)
def test_each_kind_of_fault_is_noticed(hand, paint, fault):
    scene = Scene()
    scene.paint = paint
    hand.app.director.go(scene)
    assert [each.partition(":")[0] for each in faults(hand)] == [fault]


@pytest.mark.slow
def test_the_menu_and_the_settings(hand):
    check(hand, every_screen.menu, every_screen.records, every_screen.players)


@pytest.mark.slow
@pytest.mark.parametrize("game_id", GAMES)
def test_a_game(hand, game_id):
    play = partial(every_screen.game, between_people(game_id))
    check(hand, partial(every_screen.set_up, game_id), play, every_screen.records, every_screen.menu)


@pytest.mark.slow
@pytest.mark.parametrize("game_id", [game_id for game_id, spec in GAMES.items() if spec.strategy.scale])
def test_a_review(hand, game_id):
    check(hand, partial(every_screen.review, between_people(game_id)))


@pytest.mark.slow
@pytest.mark.parametrize("game_id", [game_id for game_id, spec in GAMES.items() if not spec.info.timed])
def test_a_game_s_refusals(hand, game_id):
    matches = between_people(game_id), played_badly_with_every_option(game_id)
    check(hand, *(partial(every_screen.refusals, match) for match in matches))


@pytest.mark.slow
@pytest.mark.parametrize("game_id", [game_id for game_id, spec in GAMES.items() if not spec.info.timed])
def test_a_sketch(hand, game_id):
    check(hand, partial(every_screen.sketch, between_people(game_id)))


@pytest.mark.slow
@pytest.mark.parametrize("game_id", [game_id for game_id, spec in GAMES.items() if spec.strategy.scale])
def test_a_hint_s_line(hand, game_id):
    check(hand, partial(every_screen.advised_line, between_people(game_id)))


@pytest.mark.slow
@pytest.mark.parametrize("lesson_id", every_screen.LESSONS)
def test_a_lesson(hand, lesson_id):
    check(hand, partial(every_screen.lesson, lesson_id))


@pytest.mark.slow
@pytest.mark.parametrize(
    "part",
    [
        every_screen.company,
        every_screen.whos_here,
        every_screen.cup,
        every_screen.the_week,
        every_screen.ladder,
        every_screen.racing,
        every_screen.between_turns,
        every_screen.threats,
        every_screen.time_trial,
        every_screen.drill,
        every_screen.workbench,
        every_screen.workbench_refusals,
        every_screen.exports,
        every_screen.puzzles,
        every_screen.with_a_pad,
        finished_time_trial,
        solved_puzzles,
        trouble_with_files,
    ],
)
def test_another_part(hand, part):
    check(hand, part)
