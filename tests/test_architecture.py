"""What import-linter cannot hold. Its contracts are in pyproject.toml."""

import ast
import importlib
import pkgutil
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import knotdice
from knotdice.games.registry import CARDS, GAMES

PACKAGE = Path(knotdice.__file__).parent
SOURCES = {path.relative_to(PACKAGE): path.read_text(encoding="utf-8") for path in PACKAGE.rglob("*.py")}


def folder_of(spec):
    return spec.rules.__module__.split(".")[2]


def own_classes():
    # The window's modules need a display just to be imported.
    names = (each.name for each in pkgutil.walk_packages([str(PACKAGE)], "knotdice."))
    modules = (importlib.import_module(name) for name in names if not name.startswith("knotdice.app."))
    things = (thing for module in modules for thing in vars(module).values())
    return {thing for thing in things if isinstance(thing, type) and thing.__module__.startswith("knotdice.")}


def test_no_class_is_more_than_four_deep():
    classes = own_classes()

    def depth(kind):
        return 1 + max((depth(base) for base in kind.__bases__ if base in classes), default=0)

    assert max(map(depth, classes)) <= 4


def test_no_folder_has_more_than_twenty_modules():
    assert max(len(list((PACKAGE / path.parent).glob("*.py"))) for path in SOURCES) <= 20


CLASSES = [
    node
    for source in SOURCES.values()
    for node in ast.walk(ast.parse(source))
    if isinstance(node, ast.ClassDef)
]


def test_each_class_name_has_one_meaning():
    """Every game has a `Reason`, and each says why that game ended."""
    names = Counter(each.name.lstrip("_") for each in CLASSES)
    assert [name for name, count in names.items() if count > 1] == ["Reason"]


def test_a_class_says_what_it_is_unless_it_is_a_move_or_an_enum():
    def says_it_all(kind):
        return any(re.fullmatch(r"Move|Place|\w*Enum", ast.unparse(base)) for base in kind.bases)

    assert [each.name for each in CLASSES if not ast.get_docstring(each) and not says_it_all(each)] == []


def test_no_module_outside_games_names_a_game():
    names = "|".join(re.escape(spec.info.name) for spec in GAMES.values())
    for path, source in SOURCES.items():
        if path.parts[0] != "games":
            texts = {node.value for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Constant)}
            # Picture quality has a setting with the same id as a race.
            assert texts & GAMES.keys() <= {"fast"}, path
            assert not re.search(rf"\b({names})\b", source.replace("Osbox and the Osbo", "")), path


def test_no_game_imports_another():
    folders = "|".join(map(folder_of, GAMES.values()))
    for path, source in SOURCES.items():
        if path.parts[0] == "games" and len(path.parts) > 2:
            assert set(re.findall(rf"knotdice\.games(?:\.| import )({folders})\b", source)) <= {
                path.parts[1]
            }, path


def test_a_simulation_loads_no_graphics():
    program = (
        "import sys; from knotdice.cli import main; main(['simulate', 'kells', '--players', 'easy']);"
        "main(['simulate', 'fast', '--players', 'hard,hard']);"
        "sys.exit(bool({'pyglet', 'moderngl', 'PIL'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", program], cwd=PACKAGE.parent).returncode == 0


def test_the_program_starts_with_no_rules_and_no_computer_player_loaded():
    program = "import sys, knotdice.cli, knotdice.app.app; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], cwd=PACKAGE.parent, text=True).split()
    assert "knotdice.screens.menu" in loaded
    assert [name for name in loaded if re.match(r"knotdice\.(bots|games\.\w+\.)", name)] == []


def test_a_new_players_menu_is_drawn_from_the_cards_alone(launch, monkeypatch):
    asked = []
    monkeypatch.setattr(type(GAMES), "__getitem__", lambda games, game_id: asked.append(game_id))
    hand = launch()
    hand.router.to_menu()
    assert "Minarets" in hand.words()
    assert asked == []


def test_each_card_agrees_with_its_rules():
    for card in CARDS.values():
        spec = GAMES[card.id]
        assert spec.card is card
        assert (card.id, card.name, card.players) == (spec.info.id, spec.info.name, spec.info.players)
