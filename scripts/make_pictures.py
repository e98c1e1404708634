"""Remake the menu's pictures and the manual's, from games that computer players really play."""

import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from stagehand import Stagehand

from knotdice.games.registry import GAMES
from knotdice.games.showcase import close_up, played
from knotdice.games.spec import Moment
from knotdice.render.gl import windowless_context

ROOT = Path(__file__).resolve().parent.parent
CARD_SIZE = (600, 270)
IN_THE_MANUAL = {"kells": Moment(2, 3, 23), "abbey": Moment(2, 1, 27)}


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        hand = Stagehand(windowless_context(), Path(home))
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
        hand.close()


if __name__ == "__main__":
    main()
