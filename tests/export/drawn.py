"""Exports as text, and the way to one through the dialog."""

from knotdice.export.paper_net import net_art
from knotdice.export.plan import plan_art
from knotdice.export.style import PLAIN
from knotdice.export.svg import svg_text
from knotdice.workbench.exporting.choices import ExportChoices, ExportKind
from knotdice.workbench.exporting.making import art_of
from knotdice.workbench.exporting.subject import ExportSubject


def build_svg(build, title):
    return svg_text(art_of(ExportSubject.of(build, title), ExportChoices(ExportKind.DRAWING)))


def plan_svg(build, title):
    return svg_text(plan_art(build, title))


def net_svg(solid, title, style=PLAIN):
    return svg_text(net_art(solid, title, style))


def choose(hand, kind, *clicks, size=""):
    """Open the bench's dialog at one kind."""
    hand.key("p")
    for control in ("export", kind, *clicks):
        hand.click(control)
    if size:
        fill_in(hand, "size", size)


def fill_in(hand, field, text):
    hand.click(field)
    hand.key("ctrl+a")
    hand.type(text)


def save(hand, name="", stays=False):
    hand.click("ok")
    hand.type(str(name))
    hand.key("enter")
    hand.finish_export()
    if not stays:
        hand.close_dialogs()
