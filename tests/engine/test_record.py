import codecs
import json
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from knotdice.core.errors import KnotDiceError, UnreadableError
from knotdice.engine.match import Player
from knotdice.engine.record import write_record
from knotdice.games.minarets.rules import score_buildings
from knotdice.games.registry import GAMES, read_match
from knotdice.store.files import decode, load
from tests.helpers import ScriptedMatch, repeatable, wall
from tests.people import notes_of

SAMPLES = Path(__file__).parents[1] / "samples" / "records" / "v1"
TEXTS = {path.stem: path.read_text(encoding="utf-8") for path in sorted(SAMPLES.glob("*.json"))}

FINISHED = {
    "kells": ((12, 12), (0, 1)),
    "book": ((3,), (0,)),
    "yarn": ((1, 0), (0,)),
    "osbox": ((8, 0), (0,)),
    "coillte": ((0, 1), (1,)),
    "snakes": ((1, 3), (1,)),
    "story": ((2, 2), (0, 1)),
}
UNFINISHED = {
    "abbey": ({1}, lambda state: state.page.board, wall("╭╮ ╰╯")),
    "fast": ({0, 1}, lambda state: (state.scores, state.now), ((5, 4), 1200)),
    "fast-too": ({0, 2}, lambda state: state.scores, (1, 0, 1)),
    "distance": ({0}, lambda state: state.scores, (2, 2)),
    "minarets": ({0}, lambda state: [each.points for each in score_buildings(state.buildings)], [9, 0, 0]),
}


def sample(game):
    return load(SAMPLES / f"{game}.json", read_match)


def test_every_game_has_a_sample():
    assert TEXTS.keys() == FINISHED.keys() | UNFINISHED.keys() == GAMES.keys()


@pytest.mark.parametrize("game", FINISHED)
def test_a_finished_record_of_version_1_opens(game):
    outcome = sample(game).outcome
    assert (outcome.scores, outcome.winners) == FINISHED[game]


@pytest.mark.parametrize("game", UNFINISHED)
def test_an_unfinished_record_of_version_1_opens(game):
    match, (active, look, expected) = sample(game), UNFINISHED[game]
    assert (match.outcome, match.game.active(match.state), look(match.state)) == (None, active, expected)


def test_names_notes_and_the_hint_mark_survive():
    assert (notes_of(sample("book")), sample("book").hinted) == ({"title": "Leabhar Úna"}, {0})
    table = ScriptedMatch("osbox", 2)
    table.players = (Player('明 "Ming"\n'), Player("Ｏla 🎲", "hard"))
    assert read_match(write_record(table)).players == table.players


def test_a_record_replays_from_its_own_rolls_and_not_from_the_seed():
    assert read_match(TEXTS["kells"].replace('"seed": 1', '"seed": 2')).state == sample("kells").state


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-8-sig"),
        lambda text: codecs.BOM_UTF16_LE + text.replace("\n", "\r\n").encode("utf-16-le"),
        lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
        lambda text: ("\n\n" + text.replace("\n", " \n\n")).encode(),
        lambda text: json.dumps(json.loads(text), sort_keys=True, indent="\t").encode(),
    ],
    ids=["CRLF", "BOM", "UTF-16 LE", "UTF-16 BE", "blank lines", "reformatted"],
)
def test_a_record_survives_an_editor(tmp_path, saved):
    path = tmp_path / "game.json"
    path.write_bytes(saved(TEXTS["book"]))
    assert write_record(load(path, read_match)) == write_record(sample("book"))


def changed(**changes):
    """A game of solo Kells with some fields changed, or left out if they are None."""
    record = json.loads(write_record(ScriptedMatch("kells", 1, rolls="┼┼"))) | changes
    return json.dumps({name: value for name, value in record.items() if value is not None})


def moved(*entries):
    return changed(moves=[{"seat": 0, **entry} for entry in entries])


DRAW = {"move": "draw", "rolls": [0]}
BAD = {
    "it is empty": " \n",
    r"cut short or is not JSON \(line \d+, column": TEXTS["kells"][:300],
    r"not JSON \(line 1, column 1": f"My game\n{changed()}",
    "not a Knot Dice record": changed(format="knotdice-settings"),
    "it is not a Knot Dice": "[1]",
    "format 99, from a newer": changed(version=99),
    "no format 0": changed(version=0),
    "'seed' is given twice": changed()[:-1] + ', "seed": 2}',
    "nested too deeply": "[" * 200_000,
    "number that is too long": changed(seed=0).replace('"seed": 0', '"seed": ' + "9" * 5000),
    "the player who starts": changed().replace('"first": 0', '"first": ' + "9" * 4300),
    '"moves" is missing': changed(moves=None),
    '"seed" must be a whole number, not True': changed(seed=True),
    '"first" must be a whole number, not 0.5': changed(first=0.5),
    'each of "players" must be an object': changed(players=["Una"]),
    "the note 'a\\\\nb' must be text": changed(notes={"a\nb": 1}),
    "no game 'chess'": changed(game="chess"),
    "players, not 0": changed(players=[]),
    "no option 'pleasing'": changed(options=["pleasing"]),
    "the set-up: a roll is missing": changed(rolls=[0]),
    "move 1: a roll is missing": moved({"move": "draw"}),
    "move 1: it has more rolls": moved({"move": "draw", "rolls": [0, 0]}),
    "move 1: the roll 24 is not between 0 and 23": moved({"move": "draw", "rolls": [24]}),
    "move 1: the roll -1 is not": moved({"move": "draw", "rolls": [-1]}),
    "move 1: It is not that player's turn": moved(DRAW | {"seat": -1}),
    "move 1: A move cannot be earlier": moved(DRAW | {"time": -5}),
    'move 1: "time" is more than a year': moved(DRAW | {"time": 10**400}),
    '"time" is more than a year of milliseconds: 31536000001': moved(DRAW | {"time": 31_536_000_001}),
    '"time" must be a whole number, not inf': moved(DRAW | {"time": float("inf")}),
    "move 2: 'jump' is not a move": moved(DRAW, {"move": "jump"}),
    "move 2: .* not in the form 'place DIE CELL GLYPH'": moved(DRAW, {"move": "place 17 0,0 x"}),
    "move 2: That die cannot show that face": moved(DRAW, {"move": "place 17 0,0 │"}),
    "move 31: The game is over": TEXTS["kells"].replace("}\n  ]\n}", '}, {"seat": 0, "move": "draw"}]}'),
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_record_is_refused_with_the_file_and_the_cause(tmp_path, cause):
    path = tmp_path / "game.json"
    path.write_text(BAD[cause], encoding="utf-8")
    with pytest.raises(UnreadableError, match=f"game.json: .*{cause}"):
        load(path, read_match)


def test_a_record_over_the_limit_is_refused(tmp_path):
    path = tmp_path / "game.json"
    path.write_text(changed().ljust(20_000_000))
    assert load(path, read_match).log == []
    path.write_text(changed().ljust(20_000_001))
    with pytest.raises(UnreadableError, match="limit of 20 MB"):
        load(path, read_match)


def test_nesting_on_either_side_of_the_parsers_limit_is_refused():
    text = changed()
    for depth in range(sys.getrecursionlimit() - 150, sys.getrecursionlimit() + 10):
        with pytest.raises(UnreadableError, match=r"nested too deeply|must be a whole number"):
            read_match(text.replace('"first": 0', f'"first": {"[" * depth}{"]" * depth}'))


def opens_or_is_refused(data):
    try:
        match = read_match(decode(data))
    except KnotDiceError as error:
        assert len(str(error).splitlines()) == 1
    else:
        assert read_match(write_record(match)).state == match.state


texts = st.sampled_from(list(TEXTS.values()))
scalars = st.none() | st.booleans() | st.integers(-2, 30) | st.integers() | st.floats() | st.text(max_size=4)
values = scalars | st.lists(scalars, max_size=3) | st.dictionaries(st.text(max_size=2), scalars, max_size=2)
ANY_MOVE = sorted({entry["move"] for text in TEXTS.values() for entry in json.loads(text)["moves"]})
ANY_WORD = sorted(
    {word for move in ANY_MOVE for word in move.split()} | {"-1", "99", "9,9", "1,2,3", ",", "٣"}
)


@repeatable
@given(texts, st.floats(0, 1), st.integers(0, 30), st.binary(max_size=3))
def test_mangled_bytes(text, where, cut, junk):
    data = text.encode()
    at = int(where * len(data))
    opens_or_is_refused(data[:at] + junk + data[at + cut :])


@repeatable
@given(texts, values, st.data())
def test_mangled_fields(text, value, data):
    record = json.loads(text)
    holder = data.draw(st.sampled_from([record, record["players"][0], *record["moves"][:2]]))
    for name in list(holder):
        kept, holder[name] = holder[name], value
        opens_or_is_refused(json.dumps(record).encode())
        holder[name] = kept


@pytest.mark.parametrize("game", TEXTS)
@repeatable
@given(data=st.data())
def test_mangled_moves(game, data):
    record = json.loads(TEXTS[game])
    entry = data.draw(st.sampled_from(record["moves"]))
    words = data.draw(st.just(entry["move"]) | st.sampled_from(ANY_MOVE)).split()
    if (at := data.draw(st.integers(0, 4))) < len(words):
        words[at] = data.draw(st.sampled_from(ANY_WORD))
    entry["move"] = " ".join(words)
    opens_or_is_refused(json.dumps(record).encode())
