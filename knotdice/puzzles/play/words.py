"""What the puzzle screens say of each kind and grade."""

from knotdice.puzzles.puzzle import Kind

RULES_PAGE = "puzzles"
AIMS = {
    Kind.TURN: "Turn each die where it stands",
    Kind.FILL: "Set the dice into the gaps",
    Kind.SHIFT: "Push the rows into place",
    Kind.WRAP: "Join up every side of a block",
}
HOW = {
    Kind.TURN: "Turn the dice into one closed knot. Click turns a die, right-click turns it back, "
    "and Shift-click pins it.",
    Kind.FILL: "Fill the gaps to make one closed knot. Choose a die and click a gap. Click again to turn it, "
    "or drag it away.",
    Kind.SHIFT: "Make one closed knot in the fewest pushes. Right-click turns the spare, "
    "and an arrow pushes it in.",
    Kind.WRAP: "Leave no clash on any side. Click a face of a bright die to turn it, drag to tip it, "
    "or scroll through its faces.",
}
NEEDS = {
    1: "The rim and the nearest neighbour tell you all.",
    2: "Put clues together, and count the faces.",
    3: "Keep the knot in one piece, and mind its loops.",
    4: "Look a few dice ahead.",
    5: "Look far ahead, or often.",
}
