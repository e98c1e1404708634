"""What the menu says of each game, and the scene that plays it."""

from typing import Any, NamedTuple

from knotdice.scenes.abbey import AbbeyScene
from knotdice.scenes.book import BookScene
from knotdice.scenes.coillte import CoillteScene
from knotdice.scenes.distance import DistanceScene
from knotdice.scenes.fast import FastScene
from knotdice.scenes.fast_too import FastTooScene
from knotdice.scenes.game_scene import GameScene
from knotdice.scenes.kells import KellsScene
from knotdice.scenes.minarets import MinaretsScene
from knotdice.scenes.osbox import OsboxScene
from knotdice.scenes.snakes import SnakesScene
from knotdice.scenes.story import StoryScene
from knotdice.scenes.yarn import YarnScene


class Entry(NamedTuple):
    scene: type[GameScene[Any]]
    kind: str
    time: str
    complexity: str
    pitch: str
    starter: str | None  # Who starts by custom. None where all start together.
    has_computers: bool = True


CATALOGUE = {
    "kells": Entry(
        KellsScene,
        "Team",
        "15 min",
        "low",
        "Close one compact knot together, and waste hardly a die.",
        "Whoever last drew a picture.",
    ),
    "book": Entry(
        BookScene,
        "Team",
        "no limit",
        "medium",
        "Fill page after page. Only the dice in closed knots go on.",
        "Whoever last finished a book.",
    ),
    "abbey": Entry(
        AbbeyScene,
        "Team",
        "no limit",
        "high",
        "Stack upright walls of knots, then walk round your abbey.",
        "Whoever last saw a mural.",
    ),
    "fast": Entry(
        FastScene, "Race", "10 min", "low", "Everyone at once: be the first to knot all your dice.", None
    ),
    "fast-too": Entry(
        FastTooScene,
        "Race",
        "15 min",
        "medium",
        "A league of head-to-head races, in which leaders carry more dice.",
        "This player is in the first match.",
    ),
    "yarn": Entry(
        YarnScene,
        "Duel",
        "15 min",
        "medium",
        "Push dice through the tangle until one strand comes free.",
        "Whoever last untangled something.",
    ),
    "osbox": Entry(
        OsboxScene,
        "Duel",
        "30 min",
        "medium",
        "No luck at all: push in any face, and close knots to score.",
        "",
    ),
    "coillte": Entry(
        CoillteScene,
        "Duel",
        "10 min",
        "medium",
        "Shift the forest's paths, and catch the other token.",
        "The other player chooses the corners.",
    ),
    "snakes": Entry(
        SnakesScene, "Luck", "10 min", "low", "Crawl on or play safe? The farthest snake wins.", None
    ),
    "story": Entry(
        StoryScene,
        "Story",
        "25 min",
        "medium",
        "Tell one tale together, with a twist for every die.",
        "",
        False,
    ),
    "distance": Entry(
        DistanceScene,
        "Tactics",
        "15 min",
        "medium",
        "Send your two children along the strands, as far apart as you can.",
        "Whoever last spoke to a far-off relative.",
    ),
    "minarets": Entry(
        MinaretsScene,
        "Tactics",
        "15 min",
        "high",
        "Build with both neighbours, and score the worse building.",
        "Whoever last built something.",
    ),
}
