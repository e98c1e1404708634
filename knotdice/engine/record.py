"""A match as text, and back. `docs/formats.md` describes the format."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeAlias

from knotdice.core.document import as_word, choice_field, field, list_field, read_document, write_document
from knotdice.core.errors import KnotDiceError, UnreadableError
from knotdice.core.messages import Message, msg
from knotdice.core.words import quoted
from knotdice.engine.chance import seeded
from knotdice.engine.game import Game
from knotdice.engine.help import Help, most_of
from knotdice.engine.match import COLOURS, HUMAN, Event, Match, Player
from knotdice.engine.moves import read_move
from knotdice.engine.notes import Scheme, read_setup, read_writing, write_notes
from knotdice.engine.options import written

VERSION = 3
LONGEST_RACE = 365 * 24 * 60 * 60 * 1000  # Milliseconds. One may be left running, but not for a year.
FindRules: TypeAlias = Callable[[str], type[Game[Any]]]  # By a game's id. It raises SetupError for no game.


def write_record(match: Match[Any], **extras: object) -> str:
    fields = {
        **extras,
        "game": match.game.info.id,
        "options": written(match.game.options),
        "players": [_seat(match, seat) for seat in range(len(match.players))],
        "first": match.game.first,
        "seed": match.seed,
        **({"first_seed": match.first_seed} if match.first_seed != match.seed else {}),
        **({"undone": True} if match.has_undo else {}),
        "notes": write_notes(match.writing, match.setups),
        "rolls": match.setup_draws,
        "moves": [_entry(event) for event in match.log],
    }
    return write_document("record", VERSION, fields)


def _seat(match: Match[Any], seat: int) -> dict[str, object]:
    player, level, most = match.players[seat], match.setups[seat].help, match.most_help(seat)
    extras = {
        "colour": player.colour,
        "help": (player.kind == HUMAN or level is not Help.STANDARD) and level.value,
        "most_help": most is not level and most.value,
        "hinted": seat in match.hinted,
    }
    return {"name": player.name, "kind": player.kind, **{key: extras[key] for key in extras if extras[key]}}


def hinted_seats(record: Mapping[str, object]) -> frozenset[int]:
    """Before version 3 a record said only that somebody had a hint, which may be any of its people."""
    somebody = field(record, "hinted", bool, False)
    return frozenset(
        seat
        for seat, entry in enumerate(list_field(record, "players", dict))
        if field(entry, "hinted", bool, somebody and _player(entry).kind == HUMAN)
    )


def help_levels(record: Mapping[str, object]) -> list[tuple[Help, Help]]:
    """Each seat's level, and the most that it has had."""
    levels = []
    for seat, entry in enumerate(list_field(record, "players", dict)):
        level = level_field(entry, "help") if "help" in entry else _help_before_levels(record, seat, entry)
        most = level_field(entry, "most_help") if "most_help" in entry else level
        levels.append((level, most_of(level, most)))
    return levels


def level_field(entry: Mapping[str, object], name: str) -> Help:
    return Help(choice_field(entry, name, tuple(level.value for level in Help)))


def scheme_in(record: Mapping[str, object], seat: int) -> Scheme:
    """A person's controls. Where no note gives them, a race that began with no trays was an Expert one."""
    notes, moves = field(record, "notes", dict, {}), list_field(record, "moves", dict, optional=True)
    had_no_trays = bool(moves) and moves[0].get("move") == "start"
    is_expert = notes.get(f"scheme {seat}", Scheme.EXPERT if had_no_trays else "") == Scheme.EXPERT
    return Scheme.EXPERT if is_expert else Scheme.SIMPLE


def _help_before_levels(record: Mapping[str, object], seat: int, entry: Mapping[str, object]) -> Help:
    """Every person had the advice that a Learner has, but for a racer with the unaided Expert controls."""
    is_aided = field(record, "notes", dict, {}).get(f"aid {seat}") == "on"
    is_unaided = scheme_in(record, seat) is Scheme.EXPERT and not is_aided
    return Help.STANDARD if is_unaided or _player(entry).kind != HUMAN else Help.LEARNER


def _player(entry: Mapping[str, object]) -> Player:
    colour = choice_field(entry, "colour", COLOURS) if "colour" in entry else ""
    return Player(field(entry, "name", str), as_word(field(entry, "kind", str)), colour)


def _entry(event: Event[Any]) -> dict[str, object]:
    extras = {"time": event.time, "rolls": event.draws}
    return {
        "seat": event.seat,
        "move": str(event.move),
        **{key: extras[key] for key in extras if extras[key]},
    }


def read_record(text: str, find_rules: FindRules) -> Match[Any]:
    return replay(read_document(text, "record", VERSION), find_rules)


def replay(record: Mapping[str, object], find_rules: FindRules) -> Match[Any]:
    """Play a record through, checking every move by the rules. The match then rolls on from its seed."""
    logged = _LoggedRolls()
    players = [_player(each) for each in list_field(record, "players", dict)]
    with logged.reading(record, msg("the set-up")):
        rules = find_rules(as_word(field(record, "game", str)))
        options = [as_word(each) for each in list_field(record, "options", str)]
        game = rules.read(len(players), options, field(record, "first", int))
        match = Match(game, players, field(record, "seed", int), logged.draw)
    for number, entry in enumerate(list_field(record, "moves", dict), start=1):
        with logged.reading(entry, msg("move {number}", number=number)):
            move = read_move(field(entry, "move", str), game.move_kinds)
            if (time := field(entry, "time", int, match.time)) > LONGEST_RACE:
                raise UnreadableError(
                    msg('"time" is more than a year of milliseconds: {time}', time=quoted(time))
                )
            match.play(field(entry, "seat", int), move, time)
    notes = field(record, "notes", dict, {})
    for name, note in notes.items():
        if not isinstance(note, str):
            raise UnreadableError(
                msg("the note {name} must be text, not {value}", name=quoted(name), value=quoted(note))
            )
    match.writing = read_writing(notes)
    levels = help_levels(record)
    match.setups = tuple(read_setup(notes, seat, level) for seat, (level, _) in enumerate(levels))
    match.earlier_help = {seat: most for seat, (level, most) in enumerate(levels) if most is not level}
    match.hinted = hinted_seats(record)
    match.has_undo = field(record, "undone", bool, False)
    match.first_seed = field(record, "first_seed", int, match.seed)
    match.source = seeded(match.seed)
    return match


class _LoggedRolls:
    """A source of dice that hands the rules exactly the rolls that one entry of a record holds."""

    def __init__(self) -> None:
        self._waiting: list[int] = []

    def draw(self, counter: int, limit: int) -> int:
        if not self._waiting:
            raise UnreadableError(msg("a roll is missing"))
        number = self._waiting.pop()
        if not 0 <= number < limit:
            raise UnreadableError(
                msg("the roll {roll} is not between 0 and {most}", roll=quoted(number), most=limit - 1)
            )
        return number

    @contextmanager
    def reading(self, entry: Mapping[str, object], place: Message) -> Iterator[None]:
        try:
            self._waiting = list_field(entry, "rolls", int, optional=True)[::-1]
            yield
            if self._waiting:
                raise UnreadableError(msg("it has more rolls than the rules ask for"))
        except KnotDiceError as error:
            raise UnreadableError(msg("{place}: {cause}", place=place, cause=error.message)) from None
