"""The request for a deal's code."""

from collections.abc import Callable

from knotdice.core.codes import LONGEST_CODE
from knotdice.core.errors import KnotDiceError
from knotdice.core.messages import Text, msg
from knotdice.core.words import as_sentence
from knotdice.engine.deal import SeededGame, read_deal
from knotdice.games.registry import find_game
from knotdice.ui.dialogs import AskCode
from knotdice.ui.shell import Shell


def ask_for_deal(
    shell: Shell, take: Callable[[SeededGame], None], code: str = "", problem: Text = ""
) -> None:
    """A code that is wrong stays in the field, to be put right."""

    def accept(text: str) -> None:
        try:
            deal = read_deal(text, lambda game_id: find_game(game_id).rules)
        except KnotDiceError as error:
            ask_for_deal(shell, take, text, as_sentence(error.message))
        else:
            take(deal)

    text = msg("Paste the code that you were sent. A game's pause menu gives its own.")
    shell.open(AskCode(shell, msg("Paste a deal"), text, code, accept, LONGEST_CODE + 1, problem))
