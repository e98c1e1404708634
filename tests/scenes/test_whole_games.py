"""Every game of turns, from the menu to the result, by mouse alone and by keys alone."""

import pytest

from knotdice.match.record import read_record
from knotdice.scenes import navigation, setup
from tests.scenes.people import KeysPerson, MousePerson

VARIANTS = [
    ("kells", 2, ()),
    ("kells", 4, ("advanced",)),
    ("book", 2, ()),
    ("abbey", 2, ("advanced",)),
    ("yarn", 2, ()),
    ("yarn", 2, ("advanced",)),
    ("osbox", 2, ()),
    ("osbox", 2, ("any-side", "crossings")),
    ("coillte", 2, ()),
    ("snakes", 2, ()),
    ("snakes", 3, ()),
    ("story", 3, ()),
    ("distance", 2, ("pleasing",)),
    ("distance", 4, ()),
    ("minarets", 3, ("rounds",)),
    ("minarets", 4, ("sets=2",)),
]


PEOPLE = [(MousePerson, (960, 600)), (KeysPerson, (1280, 720))]
# The quick suite takes the two people in turn.
PLAYS = [
    pytest.param(*person, *variant, marks=[pytest.mark.slow] * ((row + column) % 2))
    for row, variant in enumerate(VARIANTS)
    for column, person in enumerate(PEOPLE)
]


@pytest.mark.parametrize(("person", "size", "game_id", "players", "options"), PLAYS)
def test_a_game_is_played_from_the_menu_to_its_result(
    launch, home, monkeypatch, person, size, game_id, players, options
):
    monkeypatch.setattr(setup, "new_seed", lambda: 5)
    hand = launch(size)
    person = person(hand)
    navigation.to_menu(hand.app)
    person.choose(game_id)
    person.repeat(lambda: person.choose("players"), lambda: hand.app.scene.count == players)
    for option in options:
        person.choose(option)
    person.choose("Start")
    if game_id == "story":
        person.choose("Begin")
    scene = hand.app.scene
    assert set(options) <= scene.match.game.options

    # Two players who both keep scoring may never fill the grid of Osbox.
    outcome = person.play_out("random" if game_id == "osbox" else "easy")

    assert outcome.reason in hand.words()
    assert "Play again" in hand.words()
    hand.app.saves.flush()
    (saved,) = (home / "games").glob("*.json")
    assert read_record(saved.read_text(encoding="utf-8")).outcome == outcome
