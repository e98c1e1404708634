"""A racer's hand and mat, as they are spoken. A die is named only once it has landed."""

from functools import partial

from knotdice.core.board import Cell
from knotdice.core.faces import FACE_OF
from knotdice.core.messages import Message, Text, msg
from knotdice.core.nouns import a_face, face_name
from knotdice.core.spoken import board_in_words, from_the_centre, holding, turned_face
from knotdice.core.words import with_semicolons
from knotdice.games.races.expert import ExpertRacer
from knotdice.games.races.mat import Mat
from knotdice.games.races.racer import Racer
from knotdice.games.races.simple import SimpleRacer
from knotdice.games.races.standard import StandardRacer


def _place(mat: Mat, cell: Cell) -> Message:
    """From the first die that was set down, or from the middle of a mat that has no tray."""
    left, top, right, bottom = mat.home
    middle = ((left + right) // 2, (top + bottom) // 2) if not mat.has_tray else cell
    x, y = mat.spots[0].cell if mat.has_tray and mat.spots else middle
    return from_the_centre((cell[0] - x, cell[1] - y))


def hand_in_words(racer: Racer, now: int) -> list[Text]:
    mat = racer.mat
    if isinstance(racer, ExpertRacer):
        spot = mat.by_cell.get(racer.cursor) if racer.held is None else mat.find(racer.held)
        die: Text = turned_face(spot.die.top) if spot and spot.lands <= now else ""
        if racer.held is not None:
            die = msg("holding {die}", die=die)
        return [_place(mat, racer.cursor), die if spot else msg("no die")]
    if isinstance(racer, SimpleRacer) and (aim := racer.aim(now)):
        waiting, (cell, glyph, can_close) = aim
        warning = "" if can_close else msg("The knot could not close.")
        return [msg("Die {number}", number=waiting.slot + 1), turned_face(glyph), _place(mat, cell), warning]
    if isinstance(racer, StandardRacer) and mat.tray:
        chosen = racer.cursor.die_in(mat.tray)
        number = msg("Die {number}", number=chosen.slot + 1)
        if held := racer.held:
            return [number, turned_face(held[0].top), _place(mat, held[1])]
        return [number, face_name(FACE_OF[chosen.die.top])] if chosen.lands <= now else []
    return []


def mat_in_words(name: Text, mat: Mat, now: int, has_ends: bool) -> list[Text]:
    lines: list[Text] = [name]
    if mat.has_tray:
        faces: list[Text] = [a_face(FACE_OF[each.die.top]) for each in mat.tray if each.lands <= now]
        lines.append(holding(msg("In a tray"), faces))
    if mat.goal.outline and (mat.spots or not mat.has_tray):
        places = with_semicolons([_place(mat, cell) for cell in sorted(mat.goal.outline)])
        lines.append(msg("The outline to fill: {places}.", places=places))
    return lines + board_in_words(mat.board(now), partial(_place, mat), has_ends and mat.has_tray)
