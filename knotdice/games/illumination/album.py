"""A finished Book or Abbey as one self-contained web page. Whatever players typed stays text."""

from collections.abc import Iterator, Sequence
from io import BytesIO

from PIL import Image

from knotdice.core.messages import Message, Text, msg
from knotdice.engine.pieces import Page
from knotdice.export.html import embedded, escaped, web_page
from knotdice.export.svg import design_svg
from knotdice.games.illumination.campaign_words import CampaignWords
from knotdice.games.illumination.inscriptions import closed_knots, knot_scores, roman
from knotdice.store.resources import ASSETS

PICTURE_SIZE = (1440, 1080)
_STYLE = """
* { box-sizing: border-box }
body { background: #24120a; color: #291c12; font: 1.1rem/1.5 Georgia, serif; margin: 0 }
main { display: flex; overflow-x: auto; scroll-snap-type: x mandatory }
@media (prefers-reduced-motion: no-preference) { main { scroll-behavior: smooth } }
section { flex: 0 0 100%; min-width: 0; padding: 2vh 1rem; scroll-snap-align: center }
article { align-items: center; background: #ecdcb4; border: .6rem double #9e2416; display: flex;
  flex-direction: column; gap: .6rem; margin: auto; max-width: 52rem; min-height: 88vh;
  outline: .9rem solid #ecdcb4; padding: 1rem 1.4rem; text-align: center }
h1, h2 { color: #9e2416; font: 2rem/1.2 Uncial, Georgia, serif; margin: 0; overflow-wrap: anywhere }
p { margin: 0; overflow-wrap: anywhere }
img { height: 56vh; margin: auto; object-fit: contain; width: 100% }
nav { display: flex; justify-content: space-between; width: 100% }
a { color: #0d4f30; font-weight: bold }
footer { color: #ecdcb4; font: .85rem/1.4 sans-serif; padding-bottom: .5rem; text-align: center }
@media print { body { background: none } main { display: block } nav { display: none }
  section + section { break-before: page } article { outline: none } footer { color: inherit } }
"""


def album(
    title: Text, makers: Text, words: CampaignWords, pages: Sequence[Page], picture: Image.Image, ending: Text
) -> str:
    """A title page with the picture, and then a leaf for each page, to turn by its links or by a swipe."""
    font = embedded("font/ttf", (ASSETS / "fonts" / "UncialAntiqua-Regular.ttf").read_bytes())
    picture.save(jpeg := BytesIO(), "JPEG", quality=88)
    leaves = [
        (
            f'<h1 dir="auto">{escaped(title)}</h1><p dir="auto">{escaped(makers)}</p>'
            f'<img alt="{escaped(title)}" src="{embedded("image/jpeg", jpeg.getvalue())}">'
        ),
        *(_leaf(words, number, page) for number, page in enumerate(pages, 1)),
    ]
    style = f"@font-face {{ font-family: Uncial; src: url({font}) }}{_STYLE}"
    return web_page(str(title), style, ["<main>", *_bound(leaves), "</main>"], str(ending))


def _leaf(words: CampaignWords, number: int, page: Page) -> str:
    knots = closed_knots(page.board)
    drawing = embedded("image/svg+xml", design_svg(knots, str(words.page(roman(number)))).encode())
    return (
        f"<h2>{escaped(words.page_with_points(roman(number), knots.score))}</h2>"
        f'<img alt="{escaped(words.drawing_of_page(number))}" src="{drawing}">'
        f"<p>{'<br>'.join(map(escaped, knot_scores(knots)))}</p>"
    )


def _link(leaf: int, label: Message) -> str:
    return f'<a href="#leaf-{leaf}">{escaped(label)}</a>'


def _bound(leaves: Sequence[str]) -> Iterator[str]:
    for at, leaf in enumerate(leaves):
        back = _link(at - 1, msg("Back")) if at else "<span></span>"
        onward = _link(at + 1, msg("Turn over")) if at + 1 < len(leaves) else _link(0, msg("To the start"))
        yield f'<section id="leaf-{at}"><article>{leaf}<nav>{back}{onward}</nav></article></section>'
