"""A player's colour goes with them to any seat of any game."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knotdice.core.errors import UnreadableError
from knotdice.engine.match import COLOURS, Match, Player, colours_of
from knotdice.engine.record import write_record
from knotdice.games.registry import GAMES, read_match
from knotdice.games.showcase import played
from knotdice.ui import theme

PAIR = (Player("Aoife", colour="teal"), Player("Bran", colour="red"))


@settings(derandomize=True, max_examples=60)
@given(st.lists(st.sampled_from(("", *COLOURS)), max_size=len(COLOURS)))
def test_no_two_seats_share_a_colour_and_the_first_to_choose_one_has_it(wishes):
    colours = colours_of([Player("", colour=wish) for wish in wishes])
    assert sorted(colours) == sorted(COLOURS)
    for seat, wish in enumerate(wishes):
        if wish and wish not in wishes[:seat]:
            assert colours[seat] == wish
        elif not wish and COLOURS[seat] not in wishes:
            assert colours[seat] == COLOURS[seat]


def test_colours_are_kept_in_the_record_and_a_wrong_one_is_named():
    text = write_record(Match(GAMES["snakes"].rules(2), PAIR, 1))
    assert read_match(text).players == PAIR
    with pytest.raises(UnreadableError, match=r"\"colour\" must be .* not 'tael'"):
        read_match(text.replace("teal", "tael"))


@pytest.mark.parametrize("game_id", ["snakes", "yarn", "coillte", "distance"])
def test_tokens_take_the_players_colours(game_id):
    match = played(GAMES[game_id], GAMES[game_id].card.pictured._replace(players=2, moves=6))

    def paints():
        return [token.colour for token in GAMES[game_id].parts().picture(match).layout(match.state).tokens]

    usual, match.players = paints(), PAIR
    for seat, player in enumerate(PAIR):
        chosen = [new for old, new in zip(usual, paints(), strict=True) if old == theme.SEATS[seat].paint]
        assert set(chosen) == {theme.LOOKS[player.colour].paint}


def test_osbox_keeps_each_score_in_its_players_colour():
    players = (Player("Aoife", colour="black"), Player("Bran", colour="white"))
    match = Match(GAMES["osbox"].rules(2), players, 1)
    layout = GAMES["osbox"].parts().picture(match).layout(match.state)
    scores = [token.colour for token in layout.tokens if not token.id.startswith("side")]
    assert scores == [theme.LOOKS["black"].paint, theme.LOOKS["white"].paint]
