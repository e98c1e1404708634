"""Remake the menu's pictures and the manual's, from games that computer players really play."""

import math
import sys
import tempfile
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from stagehand import Stagehand

from knotdice.bots.simulate import play_out, race_out
from knotdice.core.board import Extent
from knotdice.match.match import Match, Player
from knotdice.render.gl import windowless_context
from knotdice.render.layout import Layout
from knotdice.rules.registry import GAMES
from knotdice.scenes import navigation
from knotdice.scenes.catalogue import CATALOGUE
from knotdice.scenes.placing import PlacingScene

ROOT = Path(__file__).resolve().parent.parent
CARD_SIZE = (600, 270)
# For each game: the players, the seed, and how many moves in the picture is taken.
MOMENTS = {
    "kells": (2, 3, 99),
    "book": (2, 1, 34),
    "abbey": (2, 1, 30),
    "fast": (2, 1, 150),
    "fast-too": (3, 1, 70),
    "yarn": (2, 1, 400),
    "osbox": (2, 1, 12),
    "coillte": (2, 1, 7),
    "snakes": (2, 1, 12),
    "story": (2, 2, 16),
    "distance": (2, 1, 27),
    "minarets": (3, 1, 15),
}


def played(game_id: str, players: int, seed: int, moves: int) -> Match[Any]:
    match = Match(GAMES[game_id](players), [Player.unnamed("medium", seat) for seat in range(players)], seed)
    (race_out if match.game.info.timed else play_out)(match, moves)
    match.players = tuple(Player.unnamed("human", seat) for seat in range(players))
    return match


def close_up(hand: Stagehand, match: Match[Any]) -> Layout:
    scene = CATALOGUE[match.game.info.id].scene(hand.app, match)
    layout = scene.table(match.state)
    subject = [die.at for die in layout.dice if not die.tint[3]]
    if isinstance(scene, PlacingScene) and match.game.info.id != "snakes":
        subject = [
            at
            for surface, board in scene.boards().values()
            if board
            for at in surface.corners(Extent.of(board))
        ]
    else:
        subject += [(x + across, y, z + down) for x, y, z in subject for across, down in ((-1, -1), (1, 1))]
    pitch = min(layout.shot.pitch, math.radians(48))
    layout.shot = layout.shot._replace(subject=tuple(subject), yaw=layout.shot.yaw - 0.22, pitch=pitch)
    return layout


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        hand = Stagehand(windowless_context(), Path(home))
        for game_id, moment in MOMENTS.items():
            picture = hand.app.picture(close_up(hand, played(game_id, *moment)), CARD_SIZE)
            picture.save(ROOT / "assets" / "menu" / f"{game_id}.jpg", quality=86)
        navigation.to_menu(hand.app)
        hand.screenshot().save(ROOT / "docs" / "pictures" / "menu.jpg", quality=88)
        for game_id, players, seed, moves in (("kells", 2, 3, 23), ("abbey", 2, 1, 27)):
            navigation.play(hand.app, played(game_id, players, seed, moves))
            hand.settle()
            hand.key("tab")
            hand.settle()
            hand.screenshot().save(ROOT / "docs" / "pictures" / f"{game_id}.jpg", quality=88)
        hand.close()


if __name__ == "__main__":
    main()
