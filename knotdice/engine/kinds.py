"""The kinds of player, by the ids that records hold, and what each is called."""

from functools import cache

from knotdice.core.messages import Text, msg, msg_in

HUMAN = "human"
_TITLES = {
    # For translators: a title is used as a name, anywhere in a sentence. Drop an article that would change.
    "pilgrim": msg_in("a rival's title", "The Pilgrim"),
    "spinner": msg_in("a rival's title", "The Spinner"),
    "forester": msg_in("a rival's title", "The Forester"),
    "weaver": msg_in("a rival's title", "The Weaver"),
    "mason": msg_in("a rival's title", "The Mason"),
    "bard": msg_in("a rival's title", "The Bard"),
    "abbot": msg_in("a rival's title", "The Abbot"),
    "high-king": msg_in("a rival's title", "The High King"),
}
RIVALS = tuple(_TITLES)  # The ladder, from the weakest.
_NAMES = {
    HUMAN: msg_in("a kind of player", "human"),
    "random": msg_in("a kind of player", "random"),
    "gentle": msg_in("a kind of player", "gentle"),
    "easy": msg_in("a kind of player", "easy"),
    "medium": msg_in("a kind of player", "medium"),
    "hard": msg_in("a kind of player", "hard"),
    **_TITLES,
}


def kind_name(kind: str) -> Text:
    """A record from elsewhere may have a kind that is not known here."""
    return _NAMES.get(kind, kind)


def default_name(kind: str, seat: int) -> str:
    """It is saved in the record, so it is worded once, in the language of the day."""
    return str(default_title(kind, seat))


@cache
def default_title(kind: str, seat: int) -> Text:
    """The same name, before it is worded."""
    names = {
        HUMAN: msg("Player {number}", number=seat + 1),
        "random": msg_in("a computer player's name", "Random computer"),
        "gentle": msg_in("a computer player's name", "Gentle computer"),
        "easy": msg_in("a computer player's name", "Easy computer"),
        "medium": msg_in("a computer player's name", "Medium computer"),
        "hard": msg_in("a computer player's name", "Hard computer"),
    }
    return (names | _TITLES).get(kind, kind)
