"""Whole games, played by keys by someone who is given nothing but what is spoken."""

import re

import pytest

from knotdice.core.spoken import turned_face
from tests.aloud.listener import DIE, PLACE, Listener, cell_of
from tests.people import begin

_STAR = rf"The star: (?:Die (\d), )?({DIE}); ({PLACE})\."
_FOR_A_WIN = 16


def heard(lines, pattern):
    return next(filter(None, (re.fullmatch(pattern, line) for line in lines)), None)


def follow_the_star(ear, star):
    number, die, place = star.groups()
    ear.tap(number or "1")
    ear.aim_at(place)
    ear.turn_to(die)


def take_the_lesson(ear):
    for _ in range(20):
        lines = ear.tap("f8")
        if any("the knot is complete" in line for line in lines):
            return
        if star := heard(lines, _STAR):
            follow_the_star(ear, star)
            ear.press("enter")
        elif key := heard(lines, r"(Space|Enter): .*"):
            ear.press(key[1].lower())
        else:
            ear.listen(4)
    raise AssertionError("\n".join(ear.transcript))


def test_the_first_lesson_is_found_from_the_menu_and_finished(hand):
    hand.router.to_menu()
    ear = Listener(hand)
    ear.press("f7")
    ear.go_to("First lesson", "shift+tab")
    ear.press("enter")
    take_the_lesson(ear)
    assert hand.scene.match.state.page.board.is_complete
    assert "basics" in hand.shell.settings.lessons_done
    assert heard(ear.transcript, rf"The red die: .*({DIE}); ({PLACE})\.")


def choose_a_move(ear, table):
    """Each die is tried where it first offers itself. The knot is kept open until it is large enough."""
    placed = sum(bool(re.fullmatch(rf"({PLACE}): ({DIE})\.", line)) for line in table)
    wanted = 0 if placed + 1 >= _FOR_A_WIN else 2
    choices = []
    for number in range(1, heard(table, r"Player 1: (.*)\.")[1].count(";") + 2):
        ear.tap(str(number))
        if ends := heard(ear.tap("f8"), r"It leaves (\d+) open end.*|It closes .*"):
            left = int(ends[1] or 0)
            miss = abs(left - wanted) if left or not wanted else 99
            choices.append((miss, number, ear.latest(DIE)[0], ear.latest(PLACE)[0]))
    return min(choices)[1:] if choices else None


def play_kells(ear, by_hints):
    """Gives the knot as the listener has it in mind."""
    knot = {}
    for _ in range(60):
        lines = ear.tap("f8")
        if heard(lines, "N: Play again"):
            break
        if by_hints:
            ear.press("q", 0.5)
            lines = ear.tap("f8")
        if star := heard(lines, _STAR):
            choice = star.groups()
        elif key := heard(lines, r"(Space|D): (Roll|Reroll|Discard).*"):
            ear.press(key[1].lower())
            continue
        else:
            choice = choose_a_move(ear, ear.tap("f9"))
        if not choice:
            ear.press("d")
            continue
        number, die, place = choice
        ear.tap(str(number or 1))
        ear.aim_at(place)
        ear.turn_to(die)
        assert heard(ear.press("enter"), "Player 1 placed .*")
        knot[cell_of(place)] = die
    return knot


@pytest.mark.slow
@pytest.mark.parametrize("by_hints", [False, True], ids=["unaided", "by hints"])
def test_a_game_of_kells_is_finished_and_the_knot_is_as_it_was_heard(hand, by_hints):
    match, ear = begin(hand, "kells", seed=3).match, Listener(hand)
    ear.press("f7")
    knot = play_kells(ear, by_hints)
    assert match.outcome
    assert heard(ear.transcript, "You win.*" if by_hints else "You (win|lose).*"), ear.transcript[-30:]
    assert len(knot) >= 12
    assert knot == {cell: str(turned_face(glyph)) for cell, glyph in match.state.page.board.items()}
