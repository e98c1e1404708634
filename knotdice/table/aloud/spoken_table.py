"""What the voice says of a table: the moves as they are shown, the aim, and all that lies on it."""

from collections.abc import Iterator
from typing import Any

from knotdice.bots.luck import played
from knotdice.core.messages import Text, all_of, in_a_row, msg, msg_n
from knotdice.core.nouns import dice
from knotdice.core.spoken import Aiming, board_in_words, die_at, holding, turned_face
from knotdice.engine.match import HUMAN, Event
from knotdice.engine.moves import Move
from knotdice.stage.layout import Ground, Layout
from knotdice.stage.space import shifted, yawed
from knotdice.table.presenter import Presenter

_MOST_MOVES = 6  # After a leap in a replay, only the last is told.


class SpokenTable:
    """One table's words. They say no more than it shows, at the level of help in force."""

    def __init__(self, presenter: Presenter[Any]) -> None:
        self._presenter, self._table = presenter, presenter.table
        self._told: list[Event[Any]] = []

    def news(self) -> list[Text]:
        """The moves that have been shown, or taken back, since this was last asked."""
        match, before = self._table.match, len(self._told)
        shown = len(match.log) if match.game.info.timed else self._table.moves_shown
        kept = min(before, shown)
        while kept and self._told[kept - 1].move != match.log[kept - 1].move:
            kept -= 1
        self._told[kept:] = match.log[kept:shown]
        lost = before - kept
        back = [msg_n("Back {count} move.", "Back {count} moves.", lost)] if lost else []
        moves = range(kept if shown - kept <= _MOST_MOVES else shown - 1, shown)
        return [*back, *(text for index in moves for text in self._move(index, shown))]

    def _move(self, index: int, shown: int) -> Iterator[Text]:
        """Whoever aimed a move has just heard its place, and in a puzzle that is all there is to tell.

        A racer has no time for a rival's.
        """
        match, narrator = self._table.match, self._presenter.moves.narrator
        event = match.log[index]
        player = match.players[event.seat]
        if not player.name or (match.game.info.timed and player.kind != HUMAN):
            return
        yield narrator.sentence(index, shown)
        if not (self._table.host.takes_input(event.seat) or narrator.is_secret(index, shown)) and (
            aiming := self._aiming(match.before(index), event.seat, event.move, event.state)
        ):
            place = self._place(aiming)
            yield die_at(aiming.glyph, place) if aiming.glyph else place

    def aims(self, starred: Move | None) -> dict[str, list[Text]]:
        table = self._table
        aims: list[Text] = []
        for aiming in filter(None, (tool.aiming for tool in self._presenter.tools if table.live)):
            face = turned_face(aiming.glyph) if aiming.glyph else ""
            aims += filter(None, (aiming.what, face, self._place(aiming)))
        return {"star": self._star(starred) if starred else [], "aim": aims + self._presenter.aim_in_words()}

    def _star(self, move: Move) -> list[Text]:
        """A lesson may also show a move that is wrong."""
        table, state = self._table, self._table.state
        is_legal = not table.why_not(move)
        after = played(table.match.game, state, table.seat, move) if is_legal else state
        if not (aiming := self._aiming(state, table.seat, move, after)):
            return []
        place = self._place(aiming)
        if not aiming.glyph:
            return [msg("The star: {place}.", place=place)]
        numbers = (tool.number_in_words(getattr(move, "die", -1)) for tool in self._presenter.tools)
        die = in_a_row([*filter(None, numbers), turned_face(aiming.glyph)])
        if is_legal:
            return [msg("The star: {die}; {place}.", place=place, die=die)]
        return [msg("The red die: {die}; {place}.", place=place, die=die)]

    def _aiming(self, before: object, seat: int, move: Move, after: object) -> Aiming | None:
        picture = self._presenter.picture
        boards = picture.boards(self._table.state)
        if not (boards and (footprint := picture.footprint(before, move, after))):
            return None
        on_it = [at for at, (surface, _) in boards.items() if surface == footprint.surface]
        board = on_it[0] if len(on_it) == 1 else seat  # Boards that share a surface are one to a seat.
        return Aiming("", getattr(move, "glyph", ""), footprint.cell, board)

    def _place(self, aiming: Aiming) -> Text:
        if aiming.cell is None:
            return ""
        picture = self._presenter.picture
        place, board = picture.place_in_words(aiming.cell), picture.board_name(aiming.board)
        return msg("{board}, {place}", board=board, place=place) if board else place

    def description(self) -> list[Text]:
        """It goes back with the table to a move that is pointed at."""
        if own := self._presenter.table_in_words():
            return own
        picture, match = self._presenter.picture, self._presenter.moves.match_in_view
        picture = picture if match is self._table.match else picture.of(match)
        state = match.state
        layout = picture.layout(state)
        lines = [*self._trays(layout), *picture.pieces_in_words(state)]
        for index, (_, board) in picture.boards(state).items():
            name = picture.board_name(index) or msg("On the table")
            lines.append(holding(name, [dice(len(board))] if board else []))
            has_ends = self._table.help.keeps_books and picture.grows_at_its_ends
            lines += board_in_words(board, picture.place_in_words, has_ends)
        return [*lines, *self._tags(self._table.layout())]

    def _trays(self, layout: Layout) -> Iterator[Text]:
        picture, tags = self._presenter.picture, {tag.id: tag for tag in layout.tags}
        for tray in layout.trays:
            held = [picture.held_in_words(die) for die in layout.dice if die.opacity and _holds(tray, die.at)]
            tag = tags.get(tray.id)
            name = tag and (tag.text or (tag.emblem is not None and picture.name(tag.emblem)))
            if held or name:
                yield holding(name or msg("In a tray"), held)

    def _tags(self, layout: Layout) -> Iterator[Text]:
        trays = {tray.id for tray in layout.trays}
        for tag in layout.tags:
            if tag.text and tag.id not in trays:
                names = [*map(self._table.name, tag.seats)]
                yield msg("{name}: {value}", name=all_of(names), value=tag.text) if names else tag.text


def _holds(tray: Ground, at: tuple[float, float, float]) -> bool:
    x, _, z = yawed(shifted(at, x=-tray.at[0], z=-tray.at[2]), -tray.yaw)
    return abs(x) <= tray.width / 2 and abs(z) <= tray.height / 2
