"""One line in any script, as runs of glyphs from left to right. Lengths are in pixels."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

import uharfbuzz as hb

from knotdice.ui.text import direction, plain, typefaces
from knotdice.ui.text.segments import boundaries
from knotdice.ui.text.typefaces import UNITS, Typeface, is_bold


class PlacedGlyph(NamedTuple):
    """One shape of a font, placed in its run."""

    number: int
    x: float  # From the start of its run.
    rise: float


class Run(NamedTuple):
    """Clusters that share a font, a script and a direction. With no typeface, it is plain Latin text."""

    text: str
    cuts: tuple[int, ...]  # Where in the line each cluster starts, and the last one ends.
    from_the_right: bool
    typeface: Typeface | None
    width: float
    glyphs: tuple[PlacedGlyph, ...] = ()
    advances: tuple[float, ...] = ()  # For each cluster, in reading order.


class _Setting(NamedTuple):
    """The direction, script and typeface of one cluster."""

    level: int
    script: str
    typeface: Typeface | None


@lru_cache(maxsize=2048)
def shaped(text: str, font: str, pixels: int) -> tuple[Run, ...]:
    cuts = boundaries(text)
    text = "".join(" " if unicodedata.category(each) in ("Cc", "Cs", "Zl", "Zp") else each for each in text)
    clusters = [text[start:end] for start, end in pairwise(cuts)]
    settings = [
        _Setting(level, script, None if level % 2 == 0 and _is_plain(cluster, typeface, font) else typeface)
        for cluster, level, (script, typeface) in zip(
            clusters, direction.levels(clusters), _typefaces(clusters, font), strict=True
        )
    ]
    runs, run_levels, first = [], [], 0
    for setting, group in groupby(settings, lambda each: each if each.typeface else each._replace(script="")):
        last = first + len(list(group))
        runs.append(_run(text, tuple(cuts[first : last + 1]), setting, font, pixels))
        run_levels.append(setting.level)
        first = last
    return tuple(runs[at] for at in direction.from_left_to_right(run_levels))


def _is_plain(cluster: str, typeface: Typeface, font: str) -> bool:
    return typeface is typefaces.own(font) and plain.can_draw(cluster, font)


def _typefaces(clusters: list[str], font: str) -> Iterator[tuple[str, Typeface]]:
    """Each cluster's script and font. A word stays in one font, if any has all of it."""
    script, before = "", typefaces.own(font)
    for (own_script, as_emoji), group in groupby(clusters, _kind):
        word = list(group)
        script = own_script or script
        whole = typefaces.typeface_for("".join(word), script, as_emoji, font) if own_script else None
        for cluster in word:
            # Punctuation of the script's own, such as 。, is best from the font of the word before it.
            follows = not (own_script or as_emoji or before.has_colour or cluster.isascii())
            before = (
                whole
                or (before if follows and before.covers(typefaces.inked(cluster)) else None)
                or typefaces.typeface_for(cluster, own_script, as_emoji, font)
                or typefaces.typeface_for(cluster[0], own_script, as_emoji, font)
                or typefaces.own(font)
            )
            yield script, before


@lru_cache(maxsize=4096)
def _kind(cluster: str) -> tuple[str, bool]:
    return typefaces.script_of(cluster[0]), typefaces.is_emoji(cluster)


def _run(line: str, cuts: tuple[int, ...], setting: _Setting, font: str, pixels: int) -> Run:
    text, from_the_right = line[cuts[0] : cuts[-1]], setting.level % 2 == 1
    if setting.typeface is None:
        return Run(text, cuts, False, None, plain.width(text, font, pixels))
    buffer = hb.Buffer()
    # The whole line is given, so that Arabic letters join across runs.
    buffer.add_str(line, cuts[0], len(text))
    buffer.direction = "rtl" if from_the_right else "ltr"
    buffer.script = setting.script or "Zyyy"
    hb.shape(setting.typeface.font(is_bold(font)), buffer)
    glyphs, pen, unit = [], 0.0, pixels / UNITS
    advance_at: dict[int, float] = defaultdict(float)
    for info, position in zip(buffer.glyph_infos, buffer.glyph_positions or (), strict=True):
        glyphs.append(PlacedGlyph(info.codepoint, pen + position.x_offset * unit, position.y_offset * unit))
        advance_at[info.cluster] += position.x_advance * unit
        pen += position.x_advance * unit
    return Run(text, cuts, from_the_right, setting.typeface, pen, tuple(glyphs), _shares(cuts, advance_at))


def _shares(cuts: tuple[int, ...], advance_at: dict[int, float]) -> tuple[float, ...]:
    """Each cluster's advance. Those that one ligature stands for share it evenly."""
    groups: list[list[float]] = []
    for start, end in pairwise(cuts):
        if start in advance_at or not groups:
            groups.append([])
        groups[-1].append(sum(advance_at.get(at, 0.0) for at in range(start, end)))
    return tuple(sum(group) / len(group) for group in groups for _ in group)
