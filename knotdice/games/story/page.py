"""A story as one self-contained HTML page. Whatever players typed is escaped, so it stays text."""

from collections.abc import Mapping, Sequence
from html import escape
from typing import NamedTuple

from knotdice.export.html import embedded, web_page

_STYLE = """
body { background: #f2e6c7; color: #291c12; font: 1.15rem/1.6 Georgia, serif }
body { margin: 2rem auto; max-width: 44rem; padding: 0 1rem }
h1 { color: #0d4f30; text-align: center }
img { border-radius: .5rem; width: 100% }
dl { display: grid; gap: .2rem 1rem; grid-template-columns: auto 1fr }
dt, h2, footer { color: #634c33; font: bold .9rem/2 sans-serif }
dd, p { margin: 0; overflow-wrap: anywhere; white-space: pre-wrap }
h2, footer { margin: 1.4rem 0 0 }
"""


class Part(NamedTuple):
    teller: str
    face: str
    text: str


def story_page(title: str, premise: Mapping[str, str], parts: Sequence[Part], ending: str, png: bytes) -> str:
    lines = [
        f'<h1 dir="auto">{escape(title)}</h1>',
        f'<img alt="The knot of the story" src="{embedded("image/png", png)}">',
        "<dl>",
        *(
            f'<dt>{escape(name)}</dt><dd dir="auto">{escape(text)}</dd>'
            for name, text in premise.items()
            if text
        ),
        "</dl>",
    ]
    for number, part in enumerate(parts, start=1):
        lines.append(f"<h2>{number}. <bdi>{escape(part.teller)}</bdi>, {escape(part.face)}</h2>")
        lines.append(
            f'<p dir="auto">{escape(part.text)}</p>' if part.text.strip() else "<p><i>Told aloud.</i></p>"
        )
    return web_page(title, _STYLE, lines, ending)
