"""The lessons: one on the dice themselves, and a short one for each game."""

from collections.abc import Sequence

from knotdice.core.notation import from_rows
from knotdice.scenes.lesson import Lesson, Step

_DRAW = Step("draw", "Roll again.")


def _place(x: int, y: int, glyph: str, text: str = "") -> Step:
    return Step(rf"place \d+ {x},{y} {glyph}", text)


def _drawn_and_placed(rows: Sequence[str]) -> list[str]:
    return [move for cell, glyph in from_rows(rows).items() for move in ("draw", _place(*cell, glyph).move)]


def _faces(rows: Sequence[str]) -> str:
    return "".join(rows).replace(".", "")


_KNOT = ("╭┬┬┬╮", "├┼┼┼┤", "├┼┴┴.")
_PAGE = ("╭┬┬┬╮", "├┼┼┼╯", "╰┴┴╯.")

LESSONS = {
    "basics": Lesson(
        "book",
        1,
        "╰┬╵╰╰┼│",
        [
            Step(
                "draw",
                "Every die has the same six faces, shown on the right. Press Space, or click the pool, to "
                "roll one.",
            ),
            _place(
                0,
                0,
                "╭",
                "Pick the rounded corner, with a click or Tab. Turn it to match this picture, with R or a "
                "right-click. Then click the marked space, or press Enter.",
            ),
            Step("draw", "A path runs out at each open side, marked by a gold bead. Roll again."),
            _place(
                1,
                0,
                "┬",
                "Two dice join where open side meets open side. Join the branch on the right. Only the "
                "turns that fit are offered.",
            ),
            _DRAW,
            _place(2, 0, "╴", "An end-cap has one open side, so it ends a path. Cap the path on the right."),
            _DRAW,
            _place(
                0, 1, "╰", "An open side may never face a closed one: that is a clash. Add a corner below."
            ),
            _DRAW,
            _place(1, 1, "╯", "Two open ends lead to one space. A corner there joins both."),
        ],
        "No end is open, so the knot is complete. Follow the light: each strand weaves over, under, over.",
    ),
    "kells": Lesson(
        "kells",
        1,
        _faces(_KNOT) + "╯╰┼─╯",
        [
            Step(
                "draw",
                "You all build one knot, and must close it with 16 dice or more. This one is nearly done. "
                "Each turn starts with a roll: press Space.",
            ),
            _place(
                4,
                2,
                "╯",
                "Then place any die from your hand. It must join the knot. Close the corner on the right.",
            ),
            Step("draw", "Roll the last die of the pool."),
            Step(
                "discard 1",
                "This crossing would only open more ends. Pick it and discard it with D. You may do so "
                "twice: a third discard loses.",
            ),
            _place(0, 3, "╰", "The pool is empty, so there is no roll to start with. Place the corner."),
            Step(
                r"reroll \d+",
                "The chain cannot close the knot. With an empty pool you may reroll one die a turn: press "
                "Space.",
            ),
            _place(1, 3, "╯", "A corner! Close the knot."),
        ],
        "You won. The score is the 17 dice less the knot's length of 5, so keep your knots compact.",
        _drawn_and_placed(_KNOT),
    ),
    "book": Lesson(
        "book",
        1,
        _faces(_PAGE) + "╵╵┼┬",
        [
            Step(
                "draw",
                "Turns go as in Kells, but a page may hold several knots. This one has one already. Roll.",
            ),
            _place(
                5,
                0,
                "╷",
                "Here a die need only touch another, without a clash. Start a new knot with an end- cap.",
            ),
            _DRAW,
            _place(
                5,
                1,
                "╵",
                "Close it with the other end-cap. A tiny knot scores nothing, but it saves its dice.",
            ),
            Step(
                r"discard \d+",
                "Discards cannot lose this game, but the die is gone for good. Pick one, and discard it "
                "with D.",
            ),
            Step("place .*", "Place the last die anywhere. That ends the page."),
            Step(
                "next-round",
                "Each closed knot scores. Only their dice go on, and the dull one leaves. Press Space for "
                "the next page.",
            ),
        ],
        "Play on until the dice run out, or finish after any page. Page Up leafs back through your book.",
        _drawn_and_placed(_PAGE),
    ),
    "abbey": Lesson(
        "abbey",
        1,
        "┼┬╵└││",
        [
            Step(
                "draw",
                "Together you stack dice into a wall. A die offers its four sides, shown on the right, "
                "and not its top. Each turn starts with a roll: press Space.",
            ),
            _place(
                0,
                0,
                "╰",
                "Pick the first die, and spin it with R to match this picture. It never tips over. No "
                "path may run down into the table.",
            ),
            _DRAW,
            _place(1, 0, "╯", "Set the next corner beside it."),
            _DRAW,
            _place(0, -1, "╭", "A die rests on the table or on another die. Build upwards."),
            _DRAW,
            _place(1, -1, "╮", "Close the knot."),
        ],
        "When all dice are played, each closed knot scores its dice less its length. Only those "
        "dice go on to the next wall. Drag the table to walk round.",
    ),
    "fast": Lesson(
        "fast",
        2,
        "╰┼╯╰" + "┬│╵┼" + "╮",
        [
            Step(
                "turn .*",
                "There are no turns: be first to close one knot with all your dice. Your keys are below "
                "your mat. Turn the die under your cursor once.",
            ),
            Step("reroll.*", "Faces change only by rolling. Move to the crossing and reroll it."),
            Step("slide .*", "Pick up one of the two lower corners, and drop it on the other. They swap."),
            Step(
                "call",
                "When no bead or cross is left, call “Knot Done!”. A false call rerolls all your dice.",
            ),
        ],
        "You win a die from the centre, so your next knot is harder. When the centre is empty, "
        "the most dice wins.",
    ),
    "fast-too": Lesson(
        "fast-too",
        3,
        "╰┬╮├┼┤╰┴╯",
        [
            Step(
                "turn .*",
                "Two race at a time, with nine dice each. Yours have fallen well. Turn the die under your "
                "cursor once.",
            ),
            Step(
                "call",
                "Call “Knot Done!” when your knot is closed. Take care: here a false call gives your "
                "rival the point.",
            ),
        ],
        "One point. Pairs take turns, and a leader takes one die from the rival for each point of "
        "the lead. Lead with five or more to win.",
    ),
    "yarn": Lesson(
        "yarn",
        2,
        (0, 0, 6, 0, 4, 0, 0, 0, 0, 2, 1, 1, 3, 0, 0, 1, 0, 1, *"┼╵╮"),
        [
            Step(
                "roll",
                "You want one strand over four dice, leaving on two different sides, on top at both ends. "
                "You may reroll your die first: press Space.",
            ),
            Step(
                "push W 0 ╮",
                "Push in from a side with your tokens. Turn the corner with R to match this picture, and "
                "click the marked arrow. You keep the die that falls out.",
            ),
            Step(
                "push N 2 ╵",
                "Blue pushes from the other two sides. You can point at any strand to follow it.",
            ),
            Step(
                "push W 0 ─",
                "Push the chain in at the same place. It carries the corner on to the column of chains.",
            ),
        ],
        "That strand crosses four dice, and lies on top where it leaves at both ends. Whoever "
        "makes one wins.",
    ),
    "osbox": Lesson(
        "osbox",
        2,
        "",
        [
            Step(
                "push W 0 ╴",
                "Nothing is rolled here. Choose this face in the panel, and push it in at the marked arrow.",
            ),
            Step("push S 3 │", "Blue pushes from the other two sides."),
            Step(
                "push W 0 [╭┌]",
                "A push moves the dice in front of it along. Push a corner in behind your end-cap.",
            ),
            Step("push S 3 ┼", "A full row or column cannot be pushed."),
            Step(
                "push W 1 ╵",
                "A loop scores if it spans two rows and two columns. Close this one with an end-cap.",
            ),
        ],
        "One point for each die, and they leave the grid. Anyone may close any loop, so leave "
        "none for your rival. A full grid ends the game.",
    ),
    "coillte": Lesson(
        "coillte",
        2,
        "╭╷┬╮│╷├┤├┼┼┤╰┴┴╯│┼",
        [
            Step(
                "push N 1 ─",
                "Catch the blue token. Each turn starts with a push. The die on the left is the tree: "
                "turn it with R, and push it in at the marked arrow.",
            ),
            Step(
                "step 2,1",
                "The die on the right is the chase, and gives the steps: its open sides less one. Walk "
                "three steps along the paths.",
            ),
            Step("push E 3 ┴", "The die that fell out is blue's tree. Tokens ride on the dice that move."),
            Step("step 2,3"),
            Step(
                "push W 0 .",
                "You could instead roll the chase and push that, making the tree the new chase. But three "
                "steps suit you: push the tree in.",
            ),
            Step("step 2,3", "Now step on to the blue token."),
        ],
        "Caught! One more rule: you may not push straight back against the last push.",
        ("corner 3,3", "roll", "chase 17"),
    ),
    "snakes": Lesson(
        "snakes",
        2,
        "││┼┬┼│┼┼┬┬┼┼┬┬",
        [
            Step(
                "roll",
                "Crawl as far to the right as you can in six rounds. Everyone rolls at once: press Space.",
            ),
            _place(4, 0, "─", "Chains and corners go on the front of your snake. You must add at least one."),
            _place(
                5,
                0,
                "─",
                "Add the other too. Dice in front of your token are red, because a bite would take them.",
            ),
            Step("place .*", "Blue has one chain."),
            Step(
                "pass",
                "Now each chooses in secret. Passing keeps your gain, and rolling on risks it. Pass, with "
                "the Left key.",
            ),
            Step("roll-again", "Blue chooses."),
            Step("bite", "Blue rolled on and has nothing to place, so is bitten."),
        ],
        "Your tail is taken up to give you five dice again. An end-cap gains a row but stops your "
        "snake for good, so save it for the last round.",
    ),
    "story": Lesson(
        "story",
        2,
        "│╰┼╵┬┌│╰┬╰│┼╵┌╰│",
        [
            _place(
                1,
                0,
                "─",
                "You tell one tale together, a part for each die. Say it begins: “A crow found a key.” "
                "Join a chain, which simply carries the tale on.",
            ),
            _place(
                2,
                0,
                "┤",
                "“It flew off to find the lock.” Blue adds a branch, which is a choice: “It could try the "
                "castle, or the mill.”",
            ),
            Step(
                "roll-dice .*",
                "You may first roll any of your dice, once. Press Space, mark some, and press Space again.",
            ),
            Step(
                "place .*",
                "Each die joins the latest one. A corner is a twist, a crossing opens everything up, and "
                "an end-cap ties a thread off. Place any.",
            ),
        ],
        "In a real game each die prompts its teller. The tale ends when the dice run out, or when "
        "all agree to close the last path.",
    ),
    "distance": Lesson(
        "distance",
        2,
        "┼┬┼",
        [
            Step("draw", "Your two children start together, and you want them far apart. Roll a die."),
            _place(
                0,
                -1,
                "┼",
                "Place it so that a strand from one of your children runs over it. Only such spaces are lit.",
            ),
            Step(
                "travel .*", "Point at each lit space to see the journey along the strand, then choose one."
            ),
            Step(
                "draw",
                "Your score is the shortest chain of dice between your children. Now it is blue's turn.",
            ),
            Step("place .*"),
            Step("travel .*"),
            _DRAW,
            Step("place .*", "Place it. In this game a die may clash with its neighbours."),
            Step(
                "travel .*",
                "A child that lands on a rival's child bounces on, by any strand. Choose a journey.",
            ),
        ],
        "Play until the pool is empty, then again with the other player starting. The higher total wins.",
    ),
    "minarets": Lesson(
        "minarets",
        3,
        "│┼╰┬┌" * 3,
        [
            Step(
                "build 7 0 0,0 │",
                "You build on both sides, with dice from other players' pools. Take blue's chain and "
                "stand it up. Open to the table, it is a foundation: 1 point.",
            ),
            Step(
                "build 1 0 0,-1 │",
                "Whoever you take from moves next. Each open side that joins nothing costs 1 point.",
            ),
            Step(
                r"build \d+ 0 0,-2 ╷",
                "Blue took from you. An end-cap that points up is a minaret: 1 point for each die below "
                "it. Crown the tower.",
            ),
        ],
        "The tallest building gains 5, and the widest 2. You score only the worse of your two, so "
        "look after both.",
    ),
}
