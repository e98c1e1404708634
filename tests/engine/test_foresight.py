from knotdice.engine.foresight import avoidable_loss, preview
from knotdice.engine.moves import Draw, read_move
from tests.helpers import ScriptedMatch, board, dice, grid, page


def warning(table, text):
    return str(avoidable_loss(table.game, table.state, 0, read_move(text, table.game.move_kinds)))


def kells(rows, hand, discarded=""):
    changes = {"page": page(board(rows)), "hands": (dice(hand),), "box": dice(discarded, 150)}
    return ScriptedMatch("kells", 1).arrange(has_rolled=True, **changes)


def test_a_preview_is_the_state_that_the_move_gives():
    table = kells("╶", "│")
    move = table.moves()[0]
    assert preview(table.game, table.state, 0, move) == table.do(move).state


def test_a_roll_cannot_be_previewed():
    table = ScriptedMatch("kells", 1)
    assert preview(table.game, table.state, 0, Draw()) is None
    assert warning(table, "draw") == ""


def test_closing_too_early_and_a_needless_third_discard_are_warned_of():
    table = kells("╶", "╵│", "┼┼")
    assert "closed with 2 dice" in warning(table, "place 100 1,0 ╴")
    assert "discarded" in warning(table, "discard 100")
    assert warning(table, "place 101 1,0 ─") == ""


def test_there_is_no_warning_when_every_move_loses():
    assert warning(kells("╶", "╵", "┼┼"), "discard 100") == ""


def test_only_a_loss_is_warned_of_and_not_a_win_or_a_draw():
    def filling(scores):
        table = ScriptedMatch("osbox", 2).arrange(grid=grid(".╮┼┼ ╰╯┼┼ ┼┼┼┼ ┼┼┼┼"), scores=scores)
        return warning(table, "push W 0 ╵")

    assert filling((3, 4)) == "The grid is full, at 4 to 3."
    assert (filling((4, 4)), filling((5, 4))) == ("", "")
