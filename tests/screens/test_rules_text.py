from knotdice.screens.rules_text import read_blocks

PAGE = """\
A game
======

Roll **all
four** dice, a **knot**'s worth. See [the basics](basics.md) &amp; 2 \\* 3
-1 is a score. <!-- unseen -->

### Ending ###

* One
  more.

  Still one.
1. `Two`

~~~wall
╭╮
~~~
"""


def test_a_page_is_read_as_markdown():
    assert [block[:2] for block in read_blocks(PAGE)] == [
        ("title", "A game"),
        ("text", "Roll all four dice, a knot's worth. See the basics & 2 * 3 -1 is a score."),
        ("heading", "Ending"),
        ("bullet", "One more."),
        ("text", "Still one."),
        ("bullet", "Two"),
        ("wall", "╭╮\n"),
    ]


def test_bold_runs_over_a_line_and_may_end_inside_a_word():
    words = list(read_blocks(PAGE))[1].words
    assert [text for word in words for text, is_bold in word if is_bold] == ["all", "four", "knot"]
    assert words[5] == (("knot", True), ("'s", False))
