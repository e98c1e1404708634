"""The noun phrases that messages all over the program take as values."""

from knotdice.core.faces import Face
from knotdice.core.messages import Message, Text, figures, msg, msg_in, msg_n

_FACES = {
    Face.END_CAP: (msg("End-cap"), msg("end-cap"), msg("an end-cap")),
    Face.CHAIN: (msg("Chain"), msg("chain"), msg("a chain")),
    Face.ROUNDED: (msg("Rounded corner"), msg("rounded corner"), msg("a rounded corner")),
    Face.SHARP: (msg("Sharp corner"), msg("sharp corner"), msg("a sharp corner")),
    Face.BRANCH: (msg_in("a face", "Branch"), msg_in("a face", "branch"), msg("a branch")),
    Face.CROSSING: (msg("Crossing"), msg("crossing"), msg("a crossing")),
}


def face_title(face: Face) -> Message:
    """As a label, or at the start of a sentence."""
    return _FACES[face][0]


def face_name(face: Face) -> Message:
    return _FACES[face][1]


def a_face(face: Face) -> Message:
    return _FACES[face][2]


def dice(count: int) -> Message:
    return msg_n("{count} die", "{count} dice", count)


def open_ends(count: int) -> Message:
    return msg_n("{count} open end", "{count} open ends", count)


def points(count: float) -> Message:
    return msg_n("{number} point", "{number} points", count, number=figures(count))


def percent(chance: float) -> Text:
    """Only a certainty is rounded to one."""
    if 0 < chance < 0.01:
        return msg("under 1%")
    return msg("over 99%") if 0.99 < chance < 1 else msg("{number}%", number=round(100 * chance))
