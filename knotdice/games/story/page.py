"""A story as one self-contained HTML page. Whatever players typed is escaped, so it stays text."""

from html import escape

from knotdice.core.messages import Text, msg
from knotdice.export.html import embedded, web_page
from knotdice.games.story.tale import UNWRITTEN, Tale

_NAME = "\0"  # It holds a teller's place in a heading while the rest is escaped.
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
        f'<h1 dir="auto">{_html(tale.title)}</h1>',
        f'<img alt="{_html(msg("The knot of the story"))}" src="{embedded("image/png", png)}">',
        "<dl>",
        *(f'<dt>{_html(name)}</dt><dd dir="auto">{escape(text)}</dd>' for name, text in tale.premise.items()),
        "</dl>",
    ]
    for part in tale.parts:
        lines.append(f"<h2>{_html(part._replace(name=_NAME).heading).replace(_NAME, _apart(part.name))}</h2>")
        lines.append(
            f'<p dir="auto">{escape(part.text)}</p>' if part.text else f"<p><i>{_html(UNWRITTEN)}</i></p>"
        )
    return web_page(str(tale.title), _STYLE, [*lines, f"<h3>{_html(tale.close)}</h3>"], str(tale.ending))


def _html(text: Text) -> str:
    return escape(str(text))


def _apart(name: str) -> str:
    """A name that runs from the right must not draw the words round it along."""
    return f"<bdi>{escape(name)}</bdi>"
