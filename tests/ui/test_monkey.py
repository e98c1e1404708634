"""Random keys, clicks and resizes must never raise, or reach a state that the rules would not."""

import random

import pytest

from knotdice.match.record import read_record, write_record
from knotdice.rules.registry import GAMES
from knotdice.scenes import navigation
from knotdice.scenes.game_scene import GameScene
from knotdice.scenes.lessons import LESSONS
from knotdice.ui.keyboard import PAD_KEYS
from tests.scenes.people import begin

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
PLACES = [*GAMES, "menu", "setup", "workbench", "replay", "lesson"]


def enter(hand, place, luck):
    app, game_id = hand.app, place if place in GAMES else luck.choice(list(GAMES))
    info = GAMES[game_id].info
    kinds = ["human"] * luck.choice(info.players)
    if game_id != "story":
        kinds[-1] = luck.choice(["human", "random"])
    if place == "menu":
        navigation.to_menu(app)
    elif place == "setup":
        navigation.set_up(app, game_id, luck.randrange(2))
    elif place == "workbench":
        navigation.workbench(app)
    elif place == "lesson":
        navigation.learn(app, luck.choice(list(LESSONS)))
    else:
        options = [option.choices(len(kinds))[0] for option in info.options if luck.random() < 0.5]
        scene = begin(
            hand,
            game_id,
            ["random"] * len(kinds) if place == "replay" else kinds,
            options,
            luck.randrange(99),
        )
        if place == "replay":
            app.dialogs.clear()
            hand.wait(20, 0.5)
            navigation.watch(app, scene.match)


def meddle(hand, luck):
    app, chance = hand.app, luck.random()
    x, y = (luck.uniform(0, side) for side in app.pixels)
    if app.stage.final.dice and luck.random() < 0.6:
        at = luck.choice(app.stage.final.dice).at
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
        app.keyboard.pad(0, luck.choice(list(PAD_KEYS)), luck.random() < 0.7)
    elif chance < 0.925:
        app.resize(luck.choice(SIZES), luck.choice((1, 1.5, 2)))
    elif chance < 0.93:
        app.interrupt()
    elif chance < 0.935:
        hand.draw()
    else:
        app.advance(luck.choice((0.02, 0.3, 1.5)))


@pytest.mark.parametrize("events", [200, pytest.param(5000, marks=pytest.mark.slow)])
@pytest.mark.parametrize("place", PLACES)
def test_a_monkey_breaks_nothing(launch, place, events):
    hand, luck = launch((850, 480)), random.Random(f"{place} {events}")
    enter(hand, place, luck)
    scene, away = hand.app.scene, 0
    for count in range(events):
        meddle(hand, luck)
        away = 0 if hand.app.scene is scene else away + 1
        if isinstance(scene, GameScene) and (away == 1 or count % 100 == 99):
            assert read_record(write_record(scene.match)).state == scene.state
        if away > 20:
            enter(hand, place, luck)
            scene = hand.app.scene
    assert hand.screenshot().size == hand.app.pixels
