"""A story as one self-contained HTML page. Whatever players typed is escaped, so it stays text."""

from html import escape

from knotdice.export.html import embedded, web_page
from knotdice.games.story.tale import UNWRITTEN, Tale

_STYLE = """
body { background: #f2e6c7; color: #291c12; font: 1.15rem/1.6 Georgia, serif }
body { margin: 2rem auto; max-width: 44rem; padding: 0 1rem }
h1, h3 { color: #0d4f30; text-align: center }
img { border-radius: .5rem; width: 100% }
dl { display: grid; gap: .2rem 1rem; grid-template-columns: auto 1fr }
dt, h2, footer { color: #634c33; font: bold .9rem/2 sans-serif }
dd, p { margin: 0; overflow-wrap: anywhere; white-space: pre-wrap }
h2, footer { margin: 1.4rem 0 0 }
"""


def story_page(tale: Tale, png: bytes) -> str:
    lines = [
        f'<h1 dir="auto">{escape(tale.title)}</h1>',
        f'<img alt="The knot of the story" src="{embedded("image/png", png)}">',
        "<dl>",
        *(
            f'<dt>{escape(name)}</dt><dd dir="auto">{escape(text)}</dd>'
            for name, text in tale.premise.items()
        ),
        "</dl>",
    ]
    for part in tale.parts:
        heading = part._replace(name=f"<bdi>{escape(part.name)}</bdi>").heading
        lines.append(f"<h2>{heading}</h2>")
        lines.append(f'<p dir="auto">{escape(part.text)}</p>' if part.text else f"<p><i>{UNWRITTEN}</i></p>")
    return web_page(tale.title, _STYLE, [*lines, f"<h3>{tale.close}</h3>"], str(tale.ending))
