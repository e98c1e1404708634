"""Random keys, clicks and resizes must never raise, or reach a state that the rules would not."""

import random

import pytest

from knotdice.engine.record import write_record
from knotdice.games.registry import GAMES, read_match
from knotdice.puzzles import book
from knotdice.puzzles.play.presenter import PuzzlePresenter
from knotdice.puzzles.progress_store import read_progress, write_progress
from knotdice.table.lesson import BASICS, STRANDS
from knotdice.table.scene import TableScene
from knotdice.ui.bindings.shared import PAD_KEYS, PAUSE_BUTTON
from tests.people import begin

KEYS = [
    *"abcdefghijklmnopqrstuvwxyz0123456789,.;=-",
    "pageup",
    "pagedown",
    "backspace",
    "delete",
    "home",
    "end",
]
KEYS += [
    "escape",
    "f1",
    "f2",
    "f3",
    "f5",
    "f6",
    "f11",
    "shift+tab",
    "shift+left",
    "ctrl+z",
    "ctrl+a",
    "ctrl+v",
    "ctrl+o",
]
KEYS += ["enter", "space", "tab", "up", "down", "left", "right"] * 8
SIZES = [(1, 1), (320, 200), (640, 400), (850, 480), (960, 600), (300, 900)]
PLACES = [*GAMES, "menu", "setup", "workbench", "replay", "lesson", "puzzle"]


def enter(hand, place, luck):
    game_id = place if place in GAMES else luck.choice(list(GAMES))
    info = GAMES[game_id].info
    kinds = ["human"] * luck.choice(info.players)
    if GAMES[game_id].card.has_computers:
        kinds[-1] = luck.choice(["human", "random"])
    if place == "menu":
        hand.router.to_menu()
    elif place == "setup":
        hand.router.set_up(game_id, luck.randrange(2))
    elif place == "workbench":
        hand.router.workbench()
    elif place == "puzzle":
        hand.router.open_puzzle(luck.choice(book.chapter(2)))
    elif place == "lesson":
        hand.router.learn(luck.choice([BASICS, STRANDS, *GAMES]))
    else:
        options = [str(option.variants(len(kinds))[0]) for option in info.options if luck.random() < 0.5]
        scene = begin(
            hand,
            game_id,
            ["random"] * len(kinds) if place == "replay" else kinds,
            options,
            luck.randrange(99),
        )
        if place == "replay":
            hand.shell.dialogs.clear()
            hand.wait(20, 0.5)
            hand.router.watch(scene.match)


def reopened(match, presenter):
    """From its file, which for a puzzle is one of progress."""
    if isinstance(presenter, PuzzlePresenter):
        return match.game.match_after(read_progress(write_progress(presenter.attempt.progress)).moves)
    return read_match(write_record(match))


def meddle(hand, luck):
    app, chance = hand.app, luck.random()
    x, y = (luck.uniform(0, side) for side in hand.display.pixels)
    if hand.stage.final.dice and luck.random() < 0.6:
        at = luck.choice(hand.stage.final.dice).at
        x, y = hand.pixel_of([each + luck.choice((-1, 0, 0, 1)) for each in at])
    button = luck.choice(("left", "left", "left", "right", "middle"))
    if chance < 0.55:
        key = luck.choice(KEYS)
        app.keyboard.press(key)
        app.keyboard.type(key[0])
        if luck.random() < 0.9:
            app.keyboard.release(key.rpartition("+")[2])
    elif chance < 0.7:
        hand.click_pixel(x, y, button)
    elif chance < 0.78:
        luck.choice((app.pointer.press, app.pointer.release))(x, y, button)
    elif chance < 0.86:
        app.pointer.move(x, y)
    elif chance < 0.89:
        app.pointer.scroll(x, y, luck.uniform(-2, 2), luck.uniform(-4, 4), luck.random() < 0.3)
    elif chance < 0.92:
        app.keyboard.pad(0, luck.choice([*PAD_KEYS, PAUSE_BUTTON]), luck.random() < 0.7)
    elif chance < 0.925:
        app.resize(luck.choice(SIZES), luck.choice((1, 1.5, 2)))
    elif chance < 0.93:
        app.interrupt()
    elif chance < 0.935:
        hand.draw()
    else:
        app.advance(luck.choice((0.02, 0.3, 1.5)))


@pytest.mark.slow
@pytest.mark.parametrize("events", [80, 800])
@pytest.mark.parametrize("place", PLACES)
def test_a_monkey_breaks_nothing(launch, place, events):
    hand, luck = launch((850, 480)), random.Random(f"{place} {events}")
    enter(hand, place, luck)
    scene, away = hand.scene, 0
    for count in range(events):
        meddle(hand, luck)
        away = 0 if hand.scene is scene else away + 1
        if isinstance(scene, TableScene) and not scene.is_sketch and (away == 1 or count % 100 == 99):
            assert reopened(scene.match, scene.presenter).state == scene.state
        if away > 20:
            enter(hand, place, luck)
            scene = hand.scene
    assert hand.screenshot().size == hand.display.pixels
