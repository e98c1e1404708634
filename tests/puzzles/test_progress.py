"""Progress is never lost."""

from pathlib import Path

import pytest

from knotdice.core.errors import UnreadableError
from knotdice.core.notation import to_rows
from knotdice.puzzles import book
from knotdice.puzzles.attempt import PuzzleAttempt
from knotdice.puzzles.files import from_fields, read_puzzle
from knotdice.puzzles.progress import HintUse, PuzzleProgress, Star
from knotdice.puzzles.progress_store import ProgressStore, file_name, read_progress, write_progress
from knotdice.puzzles.registry import solve, spec_of
from knotdice.store.keeper import Keeper
from tests.puzzles.players import sit_down

SAMPLES = Path(__file__).parents[1] / "samples"
SAMPLE = (SAMPLES / "progress" / "v1" / "fill.json").read_text(encoding="utf-8")
SHIFT = from_fields({"kind": "shift", "board": ["╮╷", "╰╯"], "spare": "╯", "par": 1})
PUSH = solve(SHIFT).pushes[0]


def opened(home):
    store = ProgressStore(home, keeper := Keeper())
    return PuzzleAttempt(spec_of(SHIFT).rules(SHIFT), store.of(SHIFT), store.keep), store, keeper


def push(attempt):
    attempt.match.play(0, PUSH)
    attempt.save()


def test_version_1_opens():
    progress = read_progress(SAMPLE)
    game = spec_of(progress.puzzle).rules(progress.puzzle)
    assert to_rows(game.match_after(progress.moves).state.board) == ["╭┬"]
    assert (progress.hints, progress.seconds) == (HintUse.MOVE, None)
    assert read_progress(write_progress(progress)) == progress
    for path in (SAMPLES / "puzzles" / "v1").iterdir():
        assert solve(read_puzzle(path.read_text(encoding="utf-8"))).answers == 1


def test_version_2_opens():
    progress = read_progress(text := (SAMPLES / "progress" / "v2" / "fill.json").read_text(encoding="utf-8"))
    state = spec_of(progress.puzzle).rules(progress.puzzle).match_after(progress.moves).state
    assert (list(state.marks.values()), len(state.supposed_marks)) == ([True, False], 1)
    assert (progress.hints, progress.seconds) == (HintUse.REASON, 75)
    assert write_progress(progress) == text


def test_a_puzzle_that_has_left_the_book_is_a_loose_leaf_with_all_its_stars(hand, home):
    text = (SAMPLES / "progress" / "v1" / "left-the-book.json").read_text(encoding="utf-8")
    puzzle = read_progress(text).puzzle
    (home / "progress").mkdir(parents=True)
    (home / "progress" / file_name(puzzle)).write_text(text, encoding="utf-8")
    assert file_name(puzzle) not in map(file_name, book.whole_book())
    hand.router.puzzle_book()
    hand.click("chapter 0")
    hand.click(file_name(puzzle))
    assert "The book keeps your 3 stars." in hand.words()
    hand.key("n")
    hand.app.keeper.wait()
    assert ProgressStore(home, Keeper()).of(puzzle).stars == set(Star)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"pin 1,0,0"', '"pin 0,0,0"', "fixed"),
        ('"pin 1,0,0"', '"pin 1,0"', "not in the form"),
        ('"pin 1,0,0"', '"push N 0 ┼"', "not a move of this game"),
        ('"pin 1,0,0"', '"put 2,0,0 99 0"', "no such die"),
        ('"pin 1,0,0"', '"put 2,0,0 2 0"', "not tipped"),
        ('"pin 1,0,0"', '"put 2,0,0 2 24"', "no such die"),
        ('"pin 1,0,0"', '"mark 1,0,0 3 N 1"', "no such mark"),
        ('"pin 1,0,0"', '"mark 1,0,0 0 N 2"', "no such mark"),
        ('"pin 1,0,0"', '"wipe"', "Nothing has been supposed"),
        ('"stars": []', '"stars": ["moon"]', "no star"),
        ('"knot": []', '"knot": [1]', "each die"),
    ],
)
def test_every_move_is_checked(old, new, cause):
    with pytest.raises(UnreadableError, match=cause):
        read_progress(SAMPLE.replace(old, new))


def test_stars_outlast_a_worse_attempt_and_another_copy_of_the_program(home):
    (ours, _, our_keeper), (theirs, _, their_keeper) = opened(home), opened(home)
    push(ours)
    ours.begin_afresh()
    our_keeper.wait()
    theirs.note_hint(shows_a_move=True)
    push(theirs)
    their_keeper.wait()
    assert Star.UNAIDED not in theirs.stars
    assert opened(home)[0].progress.stars == set(Star)


def test_a_damaged_file_gives_way_to_its_last_good_copy_and_is_kept(home):
    attempt, _, keeper = opened(home)
    for step in (lambda: push(attempt), attempt.begin_afresh):
        step()
        keeper.wait()
    (home / "progress" / file_name(SHIFT)).write_text("{oops")
    attempt, store, keeper = opened(home)
    assert attempt.progress.stars == set(Star)
    assert "last good copy" in str(store.problems[0])
    attempt.begin_afresh()
    keeper.wait()
    assert [path.read_text() for path in home.rglob("*unreadable*")] == ["{oops"]
    assert len(store.latest(9)) == 1


def test_what_the_disk_refuses_is_held_until_it_takes_it(home):
    home.mkdir()
    (home / "progress").write_text("in the way")
    attempt, store, keeper = opened(home)
    push(attempt)
    assert [str(each.what) for each in keeper.flush()] == ["a puzzle"]
    assert store.of(SHIFT).stars == store.latest(1)[0].stars == set(Star)
    (home / "progress").unlink()
    assert not keeper.flush()
    assert opened(home)[0].state.is_solved


def test_a_file_under_another_puzzles_name_is_reported_and_kept(hand, home):
    (home / "progress").mkdir(parents=True)
    (home / "progress" / file_name(SHIFT)).write_text(SAMPLE, encoding="utf-8")
    hand.router.puzzle_book()
    assert "progress in another puzzle" in hand.words()
    hand.router.open_puzzle(SHIFT)
    assert hand.scene.host.attempt.progress.moves == ()
    assert hand.shell.all_is_saved
    assert [path.read_text(encoding="utf-8") for path in home.rglob("*unreadable*")] == [SAMPLE]


def test_every_puzzle_in_the_book_finds_its_own_file_again():
    for puzzle in book.whole_book():
        assert file_name(read_progress(write_progress(PuzzleProgress(puzzle))).puzzle) == file_name(puzzle)


def test_no_loose_leaf_is_too_old_to_be_found(hand, home):
    store = ProgressStore(home, keeper := Keeper())
    puzzles = [from_fields({"kind": "turn", "board": ["╷" + "│" * length + "╷"]}) for length in range(46)]
    for puzzle in puzzles:
        store.keep(PuzzleProgress(puzzle))
    keeper.flush()
    hand.router.puzzle_book()
    sheets = []
    for button in ("chapter 0", "older", "older", "newer"):
        hand.click(button)
        sheets.append([each.id for each in hand.controls() if each.id.startswith("turn-")])
    assert ([len(each) for each in sheets], sheets[3]) == ([20, 20, 6, 20], sheets[1])
    assert {name for sheet in sheets for name in sheet} == set(map(file_name, puzzles))


def test_leaving_a_puzzle_idle_does_not_undo_another_copy_s_moves(launch, home):
    sit_down(idle := launch(), SHIFT)
    idle.app.keeper.wait()
    attempt, _, keeper = opened(home)
    push(attempt)
    keeper.wait()
    idle.wait(5, step=1)
    idle.key("m")
    idle.app.keeper.wait()
    assert opened(home)[0].progress.moves == (PUSH,)
