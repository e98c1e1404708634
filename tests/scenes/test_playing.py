"""What it is like at the table: refusals, warnings, undo, the computer's turns, hints and replays."""

import pytest

from knotdice.bots.simulate import play_out, race_out
from knotdice.bots.thinker import Thinker
from knotdice.core.cube import FRONT, showing, shown
from knotdice.match.match import Match, Player
from knotdice.rules.illumination import Discard
from knotdice.rules.moves import Place
from knotdice.rules.registry import GAMES
from knotdice.scenes import navigation
from knotdice.scenes.dialogs import Question
from knotdice.scenes.minarets import MinaretsScene
from knotdice.scenes.surface import Surface
from knotdice.scenes.workbench import Workbench
from knotdice.ui import theme
from tests.scenes.people import KNOT, KeysPerson, MousePerson, begin


def rolling(glyphs):
    return lambda counter, limit: showing(glyphs[counter]) if counter < len(glyphs) else 0


def place_of(hand, number):
    return next(die.at for die in hand.app.stage.final.dice if die.number == number)


def top(x, y):
    return Surface().at(x, y, 0.5)


@pytest.fixture
def chain_down(hand):
    """Solo Kells, with a chain placed, and a crossing, a corner and an end-cap in hand."""
    scene = begin(hand, "kells", source=rolling("─┼╰╵"))
    hand.key("space")
    KeysPerson(hand).make(Place(17, (0, 0), "─"))
    hand.key("space")
    hand.settle()
    return scene


def test_picking_a_die_lights_its_legal_cells_and_no_others(hand, chain_down):
    MousePerson(hand).pick(16)
    lit = {(mark.at[0], mark.at[2]) for mark in hand.app.stage.layout.marks if mark.width == 0.88}
    assert lit == {(-1, 0), (1, 0)}


def test_a_refusal_says_why_and_marks_the_side_at_fault(hand, chain_down):
    MousePerson(hand).pick(16)
    hand.click_at(top(0, -1))
    assert "Its path would run into its neighbour's closed side." in hand.words()
    (bar,) = [mark for mark in hand.app.stage.layout.marks if mark.fill == theme.BRIGHT_RED]
    assert (bar.at[0], bar.at[2]) == (0, -0.5)
    hand.point_at(top(1, 0))
    hand.click_at(top(0, -1))
    hand.key("enter")
    assert len(chain_down.match.log) == 3


def test_the_ghost_turns_only_through_the_turns_that_fit(hand, chain_down):
    MousePerson(hand).pick(15)
    hand.point_at(top(1, 0))
    seen = set()
    for _ in range(4):
        seen.add(shown(hand.app.stage.layout.ghosts[0].orientation))
        hand.key("r")
    assert seen == {"╮", "╯"}


def test_a_dragged_die_is_placed_discarded_or_brought_home(hand, chain_down):
    home = place_of(hand, 16)
    hand.drag(home, top(0, 2))
    hand.settle()
    assert tuple(hand.app.stage.pose(16).at) == home
    hand.drag(home, top(1, 0))
    assert chain_down.match.log[-1].move == Place(16, (1, 0), "┼")
    hand.key("u")
    hand.settle()
    box = chain_down.plan(chain_down.state.page).box
    hand.drag(home, (box.x, 0, box.z))
    assert chain_down.match.log[-1].move == Discard(16)


def test_a_move_that_loses_at_once_is_asked_about(hand):
    scene = begin(hand, "kells", source=rolling("╵╵┼┼"))
    hand.key("space", "1", "enter", "space", "1", "enter")
    assert isinstance(hand.app.screen, Question)
    hand.key("enter")
    assert scene.match.outcome is None
    hand.key("enter", "right", "enter")
    hand.settle()
    assert "You lose. The knot closed with 2 dice" in hand.words()


def test_a_win_is_rated_lit_and_played_again(hand):
    scene = begin(hand, "kells", source=rolling([glyph for _, glyph in KNOT]))
    for cell, glyph in KNOT[:16]:
        hand.key("space")
        KeysPerson(hand).make(Place(scene.state.hands[0][0].number, cell, glyph))
    hand.key("enter")
    hand.settle()
    assert hand.app.scene is scene
    assert "12 Go maith good" in hand.words()
    assert len(hand.app.stage.layout.lights) == 48
    assert hand.sounds.count("chime") == 1
    hand.key("n")
    assert hand.app.scene.match.log == []


def test_a_rolling_die_is_not_given_away_and_knocks_as_it_bounces(hand):
    scene = begin(hand, "kells")
    hand.sounds.clear()
    hand.key("space")
    assert scene.held_face(scene.state.hands[0][-1]).glyph is None
    hand.settle()
    assert scene.held_face(scene.state.hands[0][-1]).glyph
    assert hand.sounds == ["knock"] * 4


def test_undo_stops_at_a_roll_and_says_so(hand, chain_down):
    hand.key("u")
    assert "undo never goes past a roll" in hand.words()
    assert len(chain_down.match.log) == 3


def test_escape_pauses_and_never_quits(hand):
    scene = begin(hand, "osbox", ["easy", "easy"])
    hand.key("escape")
    moves = len(scene.match.log)
    hand.wait(10)
    assert (len(scene.match.log), hand.app.running) == (moves, True)
    hand.key("escape")
    hand.until(lambda: len(scene.match.log) > moves)


def test_undo_takes_back_the_computers_reply_too_and_redo_restores_both(hand):
    scene = begin(hand, "osbox", ["human", "easy"])
    hand.key("left", "enter")
    hand.until(lambda: len(scene.match.log) == 2)
    after = scene.state
    hand.key("u")
    hand.wait(3)
    assert scene.match.log == []
    hand.key("y")
    assert scene.state == after


def test_undo_while_the_computer_thinks_leaves_no_stale_move(hand):
    hand.app.thinker = Thinker()
    scene = begin(hand, "osbox", ["human", "medium"])
    hand.key("left", "enter")
    hand.until(lambda: hand.app.thinker._sent)
    hand.key("u", "right", "down", "5", "enter")
    hand.until(lambda: len(scene.match.log) == 2, seconds=1e6)
    twin = scene.match.until(1)
    hand.app.thinker.close()
    hand.app.thinker = Thinker(in_process=True)
    navigation.play(hand.app, twin)
    hand.until(lambda: len(twin.log) == 2)
    assert twin.state == scene.state


def test_a_thinker_that_dies_leaves_no_stuck_turn(hand):
    hand.app.thinker = Thinker()
    scene = begin(hand, "osbox", ["easy", "human"])
    hand.until(lambda: hand.app.thinker._sent)
    hand.app.thinker._process.kill()
    hand.until(lambda: scene.match.log, seconds=1e6)
    assert scene.live


def test_a_hint_is_a_ghost_with_a_reason_and_enter_plays_it(hand, chain_down):
    hand.key("q")
    assert "Hint: " in hand.words()
    (ghost,) = hand.app.stage.layout.ghosts
    hand.key("enter")
    assert (ghost.at[0], ghost.at[2]) == chain_down.match.log[-1].move.cell


@pytest.mark.parametrize(
    ("choice", "answer", "winners"), [("Resign", "Resign", (1,)), ("Offer a draw", "Agree a draw", ())]
)
def test_a_duel_can_be_given_up(hand, choice, answer, winners):
    scene = begin(hand, "yarn")
    for name in ("Pause", choice, answer):
        hand.click(name)
    assert scene.match.outcome.winners == winners


def test_pointing_at_an_entry_previews_the_push_and_at_a_strand_explains_it(hand):
    scene = begin(hand, "yarn")
    row = [scene.state.grid.placed[x, 1].number for x in range(3)]
    hand.point_at(top(-1, 1))
    ghosts = {ghost.at[0]: ghost.number for ghost in hand.app.stage.final.ghosts}
    assert ghosts == dict(enumerate([scene.state.hands[0].number, *row]))
    hand.point_at(top(1, 1))
    assert hand.app.stage.final.lights
    assert "This strand does not win" in hand.words()


def test_the_barred_push_is_refused(hand):
    scene = begin(hand, "coillte")
    person = KeysPerson(hand)
    while scene.state.barred is None or not scene.entries:
        person.make(scene.game.moves(scene.state, scene.seat)[0])
    hand.settle()
    hand.click_at(top(*scene.outside(*scene.state.barred)))
    assert "may not push straight back" in hand.words()


def test_a_secret_choice_shows_nothing_until_all_have_chosen(launch):
    screens = []
    for key in ("left", "right"):
        hand = launch()
        scene = begin(hand, "snakes", source=rolling("│┼┼┼┼" * 2))
        hand.key("space", "tab", "enter", "tab", "enter", key)
        hand.settle()
        screens.append((hand.words(), hand.app.stage.layout))
    assert screens[0] == screens[1]
    assert "the chance of a bite is 6%. It would take 1 die." in hand.words()
    hand.key("left")
    assert "Rolls again" in hand.words()
    assert "Passes" in hand.words()
    assert scene.match.undoable == []


def test_a_finished_wall_is_revisited_named_explored_and_kept_in_the_library(hand):
    scene = begin(hand, "abbey", seed=3)
    KeysPerson(hand).play_out()
    hand.wait(2)
    hand.type("St Brigid's")
    hand.key("enter", "pageup")
    wall = scene.page_on_show
    assert all(shown(die.orientation, FRONT) == wall.board[cell] for cell, die in wall.placed)
    hand.key("w")
    assert isinstance(hand.app.scene, Workbench)
    editor = hand.app.scene.editor
    assert editor.build.layer(editor.cursor, upright=True)[0] == wall.board
    hand.key("w")
    assert hand.app.scene is scene
    navigation.to_menu(hand.app)
    hand.click("Scores")
    assert "St Brigid's" in hand.words()


@pytest.mark.parametrize("game_id", GAMES)
def test_a_replay_plays_steps_scrubs_and_is_played_on_unranked(hand, game_id):
    seats = GAMES[game_id].info.players[0]
    whole = Match(GAMES[game_id](seats), [Player.unnamed("random", seat) for seat in range(seats)], 2)
    (race_out if whole.game.info.timed else play_out)(whole, 12)
    navigation.watch(hand.app, whole)
    scene = hand.app.scene
    hand.until(lambda: len(scene.match.log) >= 3)
    hand.key("space", "0", "right", "right", "left")
    hand.wait(3)
    assert scene.state == whole.log[0].state
    hand.click("timeline")
    assert abs(len(scene.match.log) - len(whole.log) / 2) <= 1
    position = len(scene.match.log)
    hand.key("enter")
    match = hand.app.scene.match
    assert (match.state, match.players[0].kind) == (whole.log[position - 1].state, "human")
    assert match.seed != whole.seed
    assert [save.ranked for save in hand.app.saves.newest_first()] == [False]


def test_a_hint_that_is_no_placement_names_its_action_and_lights_its_key(hand):
    begin(hand, "kells")
    hand.key("q")
    assert "Hint: roll." in hand.words()
    hand.key("space")
    hand.app.scene.suggest(Discard(17))
    assert [action.label for action in hand.app.scene.actions() if action.primary] == ["Discard"]


def test_a_key_that_does_nothing_yet_says_what_would(hand):
    scene = begin(hand, "kells")
    hand.key("enter")
    assert scene.refusal.reason == "Roll a die from the pool."


def test_nobody_moves_for_a_person_who_is_leafing_back(hand):
    scene = begin(hand, "book", source=rolling("╵" * 18))
    for cell, glyph in (((0, 0), "╶"), ((1, 0), "╴")):
        hand.key("space")
        KeysPerson(hand).make(Place(scene.state.hands[0][0].number, cell, glyph))
    while scene.state.unplayed:
        hand.key(*["space"] * bool(scene.state.pool), "1", "d")
    hand.key("space", "pageup")
    moves = len(scene.match.log)
    hand.wait(5)
    assert "Finished page 1 of 1" in hand.words()
    assert len(scene.match.log) == moves


def test_a_click_on_the_dice_rolls_them_when_that_is_the_only_move(hand):
    scene = begin(hand, "snakes")
    MousePerson(hand).pick(scene.state.snakes[0].hand[0].number)
    assert [event.move.verb() for event in scene.match.log] == ["roll"]


@pytest.mark.parametrize("options", [(), ("sets=2",)])
@pytest.mark.parametrize("players", [3, 4])
def test_no_pool_hides_a_space_in_minarets(hand, players, options):
    whole = Match(
        GAMES["minarets"](players, options), [Player.unnamed("random", at) for at in range(players)], 5
    )
    play_out(whole)
    for position in range(len(whole.log)):
        scene = MinaretsScene(hand.app, whole.until(position))
        hand.app.go(scene)
        pooled = {die.number for pool in scene.state.pools for die in pool}
        for spot in {spot for spots in scene.fits.values() for spot in spots}:
            at = scene.boards()[spot.board][0].at(*spot.cell, 0.5)
            hit = hand.app.stage.pick(hand.app.camera.ray(*hand.app.camera.project(at)))
            assert hit is None or hit.die.number not in pooled


def test_a_person_turns_the_page_even_when_it_is_the_computers_turn(hand):
    whole = Match(GAMES["book"](2), [Player.unnamed("medium", seat) for seat in range(2)], 1)
    while whole.state.unplayed:
        play_out(whole, len(whole.log) + 1)
    whole.players = tuple(
        Player.unnamed("easy" if seat == whole.state.turn else "human", seat) for seat in range(2)
    )
    navigation.play(hand.app, whole)
    hand.wait(5)
    assert whole.state.unplayed == 0
    hand.click("Next page")
    assert len(whole.state.earlier_pages) == 1
