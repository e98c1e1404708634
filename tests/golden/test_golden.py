"""Every game and every screen looks and plays as its references say."""

import pytest

from knotdice.core.build import Build
from knotdice.core.notation import from_rows
from knotdice.games.registry import GAMES
from knotdice.puzzles import book
from knotdice.puzzles.registry import KINDS
from knotdice.render.renderer import Renderer
from knotdice.stage.stage import LIGHT_SECONDS
from knotdice.ui.painter import Painter
from tests.golden.playthrough import Playthrough, recorded
from tests.golden.references import SIZE, differing_squares
from tests.puzzles.players import sit_down, solve_by_keys


def still(hand):
    hand.settle()
    hand.stage.advance(LIGHT_SECONDS)
    hand.app.director.needs_frame = True
    return hand.screenshot()


def half_played(hand, record):
    playthrough = Playthrough(hand, record)
    playthrough.play_until(len(record.log) // 2)
    return playthrough


@pytest.mark.parametrize(
    "game_id",
    [pytest.param(each, marks=[pytest.mark.slow] * (each not in ("kells", "yarn"))) for each in GAMES],
)
def test_a_game_is_played_through(launch, references, game_id):
    hand, record = launch(SIZE), recorded(game_id, references.remake)
    playthrough = half_played(hand, record)
    references.check_picture(game_id, still(hand))
    playthrough.finish()
    assert playthrough.scene.result == record.outcome
    references.check_transcript(game_id, playthrough.lines)
    references.check_picture(f"{game_id}-end", still(hand))


def at_the_bench(hand):
    hand.router.workbench(Build.flat(from_rows(["╭┬╮.", "├┼┤╷", "╰┴╯."])))
    hand.key("enter", "8", "b")


def in_a_replay(hand):
    hand.router.watch(recorded("coillte"))
    hand.key(*["right"] * 5)


def in_a_lesson(hand):
    hand.router.learn("basics")
    hand.key("space", "q")


def after_clicking(*names):
    def go(hand):
        hand.router.to_menu()
        for name in names:
            hand.click(name)

    return go


def in_a_game(key):
    def go(hand):
        Playthrough(hand, recorded("osbox")).play_until(4)
        hand.key(key)

    return go


def in_a_puzzle(kind):
    def go(hand):
        sit_down(hand, book.row(kind, 2)[0])
        hand.key("q")
        hand.wait(0.1)
        hand.key("q")

    return go


def at_the_contents(hand):
    for kind in KINDS:
        sit_down(hand, book.row(kind, 1)[0])
        solve_by_keys(hand)
    hand.key("m")


SCREENS = {
    "menu": after_clicking(),
    "set-up": after_clicking("kells"),
    "race-set-up": after_clicking("fast"),
    "time-trial": after_clicking("Time trial"),
    "rules": after_clicking("yarn", "Rules"),
    "settings": after_clicking("Settings"),
    "race-keys": after_clicking("Settings", "Keys and gamepads", "Races"),
    "saved-games": after_clicking("Saved games"),
    "scores": after_clicking("Scores"),
    "pause": in_a_game("escape"),
    "actions": in_a_game("f2"),
    "push": in_a_game("left"),
    "workbench": at_the_bench,
    "replay": in_a_replay,
    "lesson": in_a_lesson,
    "lesson-on-strands": lambda hand: hand.router.learn("strands"),
    "puzzle-contents": at_the_contents,
    **{f"puzzle-{kind}": in_a_puzzle(kind) for kind in KINDS},
}


@pytest.mark.slow
@pytest.mark.parametrize("name", SCREENS)
def test_a_screen_looks_as_it_did(launch, references, name):
    hand = launch(SIZE)
    SCREENS[name](hand)
    references.check_picture(name, still(hand))


@pytest.mark.slow
def test_the_pictures_catch_the_loss_of_the_text_or_of_any_pass_of_the_renderer(launch, monkeypatch):
    hand, draw = launch(SIZE), Renderer._draw

    def differences(*patched):
        with monkeypatch.context() as patch:
            if patched:
                patch.setattr(*patched)
            hand.display.canvas.forget()
            hand.app.director.refresh()
            return differing_squares("yarn-end", still(hand))

    def without(loss):
        return lambda renderer, name, rows: name == loss or draw(renderer, name, rows)

    Playthrough(hand, recorded("yarn")).finish()
    assert differences() == 0
    assert differences(Painter, "text", lambda ui, text, *_, **__: ui.measure(text))
    for loss in (
        "fine die",
        "fine token",
        "shadow",
        "fine ground",
        "skirt",
        "table",
        "box",
        "figure",
        "light",
    ):
        assert differences(Renderer, "_draw", without(loss)), loss
