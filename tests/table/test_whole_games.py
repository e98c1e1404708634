"""Every game of turns, from the menu to the result, by mouse alone and by keys alone."""

import pytest

from knotdice.games.registry import GAMES, read_match
from knotdice.screens import setup
from tests.people import KeysPerson, MousePerson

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
# Any game of turns that is not listed is played with its fewest players.
VARIANTS += [
    (game_id, spec.info.players[0], ())
    for game_id, spec in GAMES.items()
    if not spec.info.timed and game_id not in [each[0] for each in VARIANTS]
]


PEOPLE = [(MousePerson, (960, 600)), (KeysPerson, (1280, 720))]
LONG = {"snakes", "distance", "minarets"}
# The quick suite takes the two people in turn, and leaves the long games to the golden playthroughs.
PLAYS = [
    pytest.param(
        *person,
        *variant,
        marks=[pytest.mark.slow] * ((row + column) % 2 or variant[0] in LONG or variant[1] > 3),
    )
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
    hand.router.to_menu()
    person.choose(game_id)
    person.repeat(lambda: person.choose("players"), lambda: hand.scene.count == players)
    for option in ("options", *options) if options else ():
        person.choose(option)
    person.choose("Start")
    if game_id == "story":
        person.choose("Begin")
    scene = hand.scene
    assert set(options) <= set(map(str, scene.match.game.options))

    # Two players who both keep scoring may never fill the grid of Osbox.
    outcome = person.play_out("random" if game_id == "osbox" else "easy")

    assert str(scene.match.ending) in hand.words()
    assert "Play again" in hand.words()
    hand.saves.keeper.flush()
    (saved,) = (home / "games").glob("*.json")
    assert read_match(saved.read_text(encoding="utf-8")).outcome == outcome
