"""Remake the menu's pictures and the manual's, from games that computer players really play."""

import argparse
import sys
import tempfile
from itertools import product
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from every_screen import tour
from marks_key import KEY, key_layout
from stagehand import Stagehand

from knotdice.games.card import Moment
from knotdice.games.registry import GAMES
from knotdice.games.showcase import close_up, played
from knotdice.render.gl import windowless_context
from knotdice.screens.rules_diagram import Diagram
from knotdice.screens.rules_text import read_page
from knotdice.stage.stage import LIGHT_SECONDS
from knotdice.store import files
from knotdice.store.builds import read_build
from knotdice.store.resources import RULES
from knotdice.ui import theme
from knotdice.workbench.gallery import gallery_file

ROOT = Path(__file__).resolve().parent.parent
DIAGRAM_DIE = 76
CARD_SIZE = (600, 270)
IN_THE_MANUAL = {"abbey": Moment(2, 1, 27)}
FINISHED = {
    "book": (Moment(2, 1, 4000), "The Green Book", ["pagedown"]),
    "abbey": (Moment(2, 1, 4000), "The Abbey of the Oak", []),
}


def write_screens(folder: Path, wanted: list[str]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    context = windowless_context()
    for part, (width, height) in product(tour(), ((1280, 720), (960, 600))):
        with tempfile.TemporaryDirectory() as home:
            hand = Stagehand(context, Path(home), (width, height))
            for name in part(hand):
                if not wanted or any(word in name for word in wanted):
                    hand.app.director.refresh()
                    hand.settle()
                    hand.wait(2 * LIGHT_SECONDS)
                    hand.screenshot().save(folder / f"{name}-{width}x{height}.png", compress_level=1)
            hand.close()


def remake(only_diagrams: bool) -> None:
    with tempfile.TemporaryDirectory() as home:
        hand = Stagehand(windowless_context(), Path(home))
        remake_diagrams(hand)
        if only_diagrams:
            hand.close()
            return
        for game_id, spec in GAMES.items():
            picture = hand.shell.picture(close_up(spec), CARD_SIZE)
            picture.save(ROOT / "assets" / "menu" / f"{game_id}.jpg", quality=86)
        hand.router.to_menu()
        hand.screenshot().save(ROOT / "docs" / "pictures" / "menu.jpg", quality=88)
        for game_id, moment in IN_THE_MANUAL.items():
            hand.router.play(played(GAMES[game_id], moment))
            hand.settle()
            hand.key("tab")
            hand.settle()
            hand.screenshot().save(ROOT / "docs" / "pictures" / f"{game_id}.jpg", quality=88)
        for game_id, (moment, title, keys) in FINISHED.items():
            match = played(GAMES[game_id], moment)
            match.writing = match.writing._replace(title=title)
            hand.router.play(match)
            hand.settle()
            hand.key(*keys)
            hand.settle()
            hand.screenshot().save(ROOT / "docs" / "pictures" / f"{game_id}-finished.jpg", quality=88)
        key = hand.shell.picture(key_layout(list(KEY), theme.SEATS[1].paint), (1440, 150))
        key.save(ROOT / "docs" / "pictures" / "marks.jpg", quality=90)
        remake_review(hand)
        remake_workbench(hand)
        hand.close()


def remake_diagrams(hand: Stagehand) -> None:
    """Each holds its source as a comment, by which a test knows that it is up to date."""
    for page in sorted(RULES.glob("*.md")):
        blocks = (block for block in read_page(page.stem) if block.kind in ("design", "wall"))
        for number, block in enumerate(blocks, 1):
            diagram = Diagram.read(block.kind, block.text)
            picture = hand.shell.picture(diagram.layout(), diagram.size(DIAGRAM_DIE))
            path = ROOT / "docs" / "pictures" / "rules" / f"{page.stem}-{number}.jpg"
            picture.save(path, quality=86, subsampling=0, comment=block.text.encode())


def remake_review(hand: Stagehand) -> None:
    match = GAMES["distance"].new_match(["easy", "easy"], 3)
    GAMES["distance"].play_out(match)
    hand.router.review(match)
    hand.until(lambda: "Weighing" not in hand.words(), 600)
    hand.wait(0.2)
    hand.key("2", "q")
    hand.settle()
    hand.screenshot().save(ROOT / "docs" / "pictures" / "review.jpg", quality=88)


def remake_workbench(hand: Stagehand) -> None:
    hand.router.workbench(files.load(gallery_file("great-cube"), read_build))
    hand.key("shift+x")
    hand.settle()
    hand.screenshot().save(ROOT / "docs" / "pictures" / "workbench.jpg", quality=88)
    hand.router.workbench(files.load(gallery_file("heart"), read_build))
    hand.key("ctrl+e")
    for control in ("drawing", "palette", "ground previous", "ground previous", "paper"):
        hand.click(control)
    hand.words()
    hand.wait(1)
    hand.screenshot().save(ROOT / "docs" / "pictures" / "export.jpg", quality=88)
    hand.close_dialogs()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--screens", type=Path, metavar="DIR", help="instead, write every screen at two sizes"
    )
    parser.add_argument("--diagrams", action="store_true", help="only the diagrams in the rules")
    parser.add_argument("only", nargs="*", help="only the screens with one of these words in their names")
    arguments = parser.parse_args()
    if arguments.screens:
        write_screens(arguments.screens, arguments.only)
    else:
        remake(arguments.diagrams)


if __name__ == "__main__":
    main()
