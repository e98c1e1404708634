"""What it is like at the table: refusals, warnings, undo, the computer's turns, hints and replays."""

import os
from dataclasses import replace

import pytest

from knotdice.bots.evaluator import Evaluator
from knotdice.bots.questions import Strategy
from knotdice.core.cube import FRONT, showing, shown
from knotdice.engine.help import Help
from knotdice.engine.match import Match, Player
from knotdice.engine.moves import Place
from knotdice.games.duels.rules import Duel
from knotdice.games.illumination.rules import Discard
from knotdice.games.registry import GAMES
from knotdice.jobs.runner import JobRunner
from knotdice.table.host import Host
from knotdice.table.surface import Surface
from knotdice.ui import theme
from knotdice.ui.controls import Action, Choice
from knotdice.ui.dialogs import Question
from knotdice.workbench.scene import Workbench
from tests.people import KNOT, KeysPerson, MousePerson, begin


def rolling(glyphs):
    return lambda counter, limit: showing(glyphs[counter]) if counter < len(glyphs) else 0


def place_of(hand, number):
    return next(die.at for die in hand.stage.final.dice if die.number == number)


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
    lit = {(mark.at[0], mark.at[2]) for mark in hand.stage.layout.marks if mark.width == 0.84}
    assert lit == {(-1, 0), (1, 0)}


def test_a_refusal_says_why_and_marks_the_side_at_fault(hand, chain_down):
    MousePerson(hand).pick(16)
    hand.click_at(top(0, -1))
    assert "Its path would run into its neighbour's closed side." in hand.words()
    (bar,) = [mark for mark in hand.stage.layout.marks if mark.fill == theme.BRIGHT_RED]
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
        seen.add(shown(hand.stage.layout.ghosts[0].orientation))
        hand.key("r")
    assert seen == {"╮", "╯"}


def test_a_dragged_die_is_placed_discarded_or_brought_home(hand, chain_down):
    home = place_of(hand, 16)
    hand.drag(home, top(0, 2))
    hand.settle()
    assert tuple(hand.stage.pose(16).at) == home
    hand.drag(home, top(1, 0))
    assert chain_down.match.log[-1].move == Place(16, (1, 0), "┼")
    hand.key("u")
    hand.settle()
    box = next(ground for ground in hand.stage.final.grounds if ground.id == "box")
    hand.drag(home, box.at)
    assert chain_down.match.log[-1].move == Discard(16)


def test_a_move_that_loses_at_once_is_asked_about(hand):
    scene = begin(hand, "kells", source=rolling("╵╵┼┼"), level=Help.LEARNER)
    hand.key("space", "1", "enter", "space", "1", "enter")
    assert isinstance(hand.screen, Question)
    hand.key("enter")
    assert scene.match.outcome is None
    hand.key("enter", "right", "enter")
    hand.settle()
    assert "The knot closed with 2 dice" in hand.words() and hand.words().count("You lose") == 1


def test_a_win_is_rated_lit_and_played_again(hand):
    scene = begin(hand, "kells", source=rolling([glyph for _, glyph in KNOT]))
    for cell, glyph in KNOT[:16]:
        hand.key("space")
        KeysPerson(hand).make(Place(scene.state.hands[0][0].number, cell, glyph))
    hand.key("enter")
    hand.settle()
    hand.until(lambda: not scene.ceremony.count)
    assert "12 points" in hand.words()
    assert "Go maith" in hand.words()
    assert len(hand.stage.layout.lights) == 48
    assert hand.sounds.count("chime") == 1
    hand.key("n")
    assert hand.scene.match.log == []


def test_a_rolling_die_is_not_given_away_and_knocks_as_it_bounces(hand):
    scene = begin(hand, "kells")
    hand.sounds.clear()
    hand.key("space")
    assert scene.presenter.held_face(scene.state.hands[0][-1]).glyph is None
    hand.settle()
    assert scene.presenter.held_face(scene.state.hands[0][-1]).glyph
    assert hand.sounds.count("knock") >= 2
    assert set(hand.sounds) <= {"knock", "clack", "rim"}


def test_undo_stops_at_a_roll_and_says_so(hand, chain_down):
    hand.key("u")
    assert "undo never goes past a roll" in hand.words()
    assert len(chain_down.match.log) == 3


def test_escape_pauses_and_never_quits(hand):
    scene = begin(hand, "osbox", ["easy", "easy"])
    hand.key("escape")
    moves = len(scene.match.log)
    hand.wait(10)
    assert (len(scene.match.log), hand.router.running) == (moves, True)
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


def test_undo_while_the_computer_thinks_leaves_no_stale_move(launch):
    hand = launch(jobs=JobRunner())
    scene = begin(hand, "osbox", ["human", "medium"])
    hand.key("left", "enter")
    hand.until(lambda: hand.app.jobs.worker and hand.app.jobs.worker.process, seconds=1e6)
    hand.key("u", "right", "down", "5", "enter")
    hand.until(lambda: len(scene.match.log) == 2, seconds=1e6)
    twin = scene.match.until(1)
    hand = launch()
    hand.router.play(twin)
    hand.until(lambda: len(twin.log) == 2)
    assert twin.state == scene.state


def test_a_worker_that_dies_leaves_no_stuck_turn(launch):
    hand = launch(jobs=JobRunner())
    scene = begin(hand, "osbox", ["easy", "human"])
    hand.until(lambda: hand.app.jobs.worker and hand.app.jobs.worker.process, seconds=1e6)
    hand.app.jobs.worker.process.kill()
    hand.until(lambda: scene.match.log, seconds=1e6)
    assert scene.live


def test_a_hint_is_a_ghost_with_a_reason_and_enter_plays_it(hand, chain_down):
    hand.key("q")
    assert "Hint: " in hand.words()
    (ghost,) = hand.stage.layout.ghosts
    hand.key("enter")
    assert (ghost.at[0], ghost.at[2]) == chain_down.match.log[-1].move.cell


@pytest.mark.parametrize(
    ("choice", "answer", "winners"), [("Resign", "Resign", 1), ("Offer a draw", "Agree a draw", 0)]
)
@pytest.mark.parametrize("game_id", [game for game, spec in GAMES.items() if issubclass(spec.rules, Duel)])
def test_a_duel_is_given_up_after_one_question(hand, game_id, choice, answer, winners):
    scene = begin(hand, game_id)
    seat = scene.seat
    for name in ("action pause", choice, answer):
        hand.click(name)
    assert scene.match.outcome.winners == (1 - seat,) * winners


def test_pointing_at_an_entry_previews_the_push_and_at_a_strand_explains_it(hand):
    scene = begin(hand, "yarn")
    row = [scene.state.grid.placed[x, 1].number for x in range(3)]
    hand.point_at(top(-1, 1))
    ghosts = {ghost.at[0]: ghost.number for ghost in hand.stage.final.ghosts}
    assert ghosts == dict(enumerate([scene.state.hands[0].number, *row]))
    hand.point_at(top(1, 1))
    assert hand.stage.final.lights
    assert "This strand does not win" in hand.words()


def test_the_barred_push_is_refused(hand):
    scene = begin(hand, "coillte")
    person = KeysPerson(hand)
    while scene.state.barred is None or not scene.presenter.pushing.entries:
        person.make(scene.moves()[0])
    hand.settle()
    hand.click_at(top(*scene.presenter.pushing.outside(*scene.state.barred)))
    assert "may not push straight back" in hand.words()


def test_a_secret_choice_shows_nothing_until_all_have_chosen(launch):
    screens = []
    for key in ("left", "right"):
        hand = launch()
        scene = begin(hand, "snakes", source=rolling("│┼┼┼┼" * 2), level=Help.LEARNER)
        hand.key("space", "tab", "enter", "tab", "enter", key)
        hand.settle()
        screens.append((hand.words(), hand.stage.layout))
    assert screens[0] == screens[1]
    assert "the chance of a bite is 6%. It would take 1 die." in hand.words()
    hand.key("left")
    assert "Rolls again" in hand.words()
    assert "Passes" in hand.words()
    assert scene.match.undoable == []


@pytest.mark.slow
def test_a_finished_wall_is_revisited_named_explored_and_kept_in_the_library(hand):
    scene = begin(hand, "abbey", seed=3)
    KeysPerson(hand).play_out()
    hand.until(lambda: "Play again" in hand.words())
    assert not hand.shell.dialogs
    hand.key("e")
    hand.type("St Brigid's")
    hand.key("enter", "pageup")
    wall = scene.presenter.page_on_show
    assert all(shown(die.orientation, FRONT) == wall.board[cell] for cell, die in wall.placed)
    hand.key("w")
    assert isinstance(hand.scene, Workbench)
    editor = hand.scene.editor
    assert editor.layer().board == wall.board
    hand.key("w")
    assert hand.scene is scene
    hand.router.to_menu()
    hand.click("Scores")
    assert "St Brigid's" in hand.words()


@pytest.mark.parametrize("game_id", GAMES)
@pytest.mark.slow
def test_a_replay_plays_steps_scrubs_and_is_played_on_unranked(hand, game_id):
    whole = GAMES[game_id].new_match(["random"] * GAMES[game_id].info.players[0], 2)
    GAMES[game_id].play_out(whole, 12)
    hand.router.watch(whole)
    scene = hand.scene
    hand.until(lambda: len(scene.match.log) >= 3)
    hand.key("space", "0", "right", "right", "left")
    hand.wait(3)
    assert scene.state == whole.log[0].state
    hand.click("timeline")
    assert abs(len(scene.match.log) - len(whole.log) / 2) <= 1
    position = len(scene.match.log)
    hand.key("enter")
    match = hand.scene.match
    mover = match.players[min(match.game.active(match.state))]
    assert (match.state, mover.kind) == (whole.log[position - 1].state, "human")
    assert match.seed != whole.seed
    assert [save.ranked for save in hand.saves.newest_first()] == [False]


def test_a_hint_that_is_no_placement_names_its_action_and_lights_its_key(hand):
    begin(hand, "kells")
    hand.key("q")
    assert "Hint: Roll." in hand.words()
    hand.key("space")
    hand.scene.suggest(Discard(17))
    assert [str(action.label) for action in hand.scene.actions() if action.primary] == ["Discard"]


def test_a_key_that_does_nothing_yet_says_what_would(hand):
    scene = begin(hand, "kells")
    hand.key("enter")
    assert str(scene.refusal.reason) == "Roll a die from the pool."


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
    assert [event.move.verb for event in scene.match.log] == ["roll"]


@pytest.mark.parametrize("options", [(), ("sets=2",)])
@pytest.mark.parametrize("players", [3, 4])
def test_no_pool_hides_a_space_in_minarets(hand, players, options):
    whole = Match(
        GAMES["minarets"].rules.read(players, options),
        [Player.unnamed("random", at) for at in range(players)],
        5,
    )
    GAMES["minarets"].play_out(whole)
    for position in range(len(whole.log)):
        hand.router.sit_down(whole.until(position), lambda table: Host())
        scene, placing = hand.scene, hand.scene.presenter.placing
        pooled = {die.number for pool in scene.state.pools for die in pool}
        for spot in {spot for spots in placing.fits.values() for spot in spots}:
            at = placing.boards()[spot.board][0].at(*spot.cell, 0.5)
            hit = hand.stage.pick(hand.camera.ray(*hand.camera.project(at)))
            assert hit is None or hit.die.number not in pooled


def test_a_person_turns_the_page_even_when_it_is_the_computers_turn(hand):
    whole = Match(GAMES["book"].rules(2), [Player.unnamed("medium", seat) for seat in range(2)], 1)
    while whole.state.unplayed:
        GAMES["book"].play_out(whole, len(whole.log) + 1)
    whole.players = tuple(
        Player.unnamed("easy" if seat == whole.state.turn else "human", seat) for seat in range(2)
    )
    hand.router.play(whole)
    hand.wait(5)
    assert whole.state.unplayed == 0
    hand.click("Next page")
    assert len(whole.state.earlier_pages) == 1


def test_undo_blames_no_roll_in_a_game_that_has_had_none(hand):
    begin(hand, "osbox")
    hand.key("u")
    assert "There is nothing to take back." in hand.words()


class BrokenEvaluator(Evaluator):
    """It leaves word of the process that it failed in."""

    def options(self, state, mover):
        raise ZeroDivisionError(f"in process {os.getpid()}")


@pytest.mark.parametrize("own_process", [False, True])
@pytest.mark.slow
def test_a_bot_that_raises_is_logged_and_reported_and_the_game_goes_on(
    launch, home, monkeypatch, own_process
):
    monkeypatch.setattr(
        "knotdice.games.osbox.spec.SPEC", replace(GAMES["osbox"], strategy=Strategy(BrokenEvaluator))
    )
    hand = launch(jobs=JobRunner(inline=not own_process))
    scene = begin(hand, "osbox", ["hard", "human"])
    hand.until(lambda: hand.shell.notices.on_show, seconds=1e6)
    assert "Hard computer could not think, and plays at random, so this game is unranked." in hand.words()
    hand.until(lambda: scene.live)
    assert len(scene.match.log) == 1
    (log,) = (path.read_text(encoding="utf-8") for path in (home / "logs").iterdir())
    assert "in options" in log
    assert (f"in process {os.getpid()}" in log) != own_process
    hand.key("q")
    hand.until(lambda: "no hint" in hand.words(), seconds=1e6)
    assert scene.live and not scene.match.hinted


def test_any_label_can_be_reworded(hand, monkeypatch):
    make_action, make_choice = Action.__init__, Choice.__new__
    monkeypatch.setattr(
        Action,
        "__init__",
        lambda own, *given, **more: make_action(own, *given[:2], "Word", *given[3:], **more),
    )
    monkeypatch.setattr(
        Choice, "__new__", lambda own, first, label, *rest: make_choice(own, first, "Word", *rest)
    )
    whole = GAMES["osbox"].new_match(["random"] * 2, 2)
    GAMES["osbox"].play_out(whole)
    hand.router.watch(whole)
    assert "Pause" not in [
        control.label for control in hand.controls() if control.id == "action toggle playing"
    ]
    for control in ("timeline", "action step", "action play on", "action pause", "resign", "yes"):
        hand.click(control)
    assert len(hand.scene.match.log) == len(whole.log) // 2 + 2
