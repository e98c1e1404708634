"""What the table says of a game against the ladder: whether it counts, and then what it did to a rating."""

from functools import partial
from typing import Any

from knotdice.core.messages import Message, Text, all_of, figures, msg
from knotdice.engine.kinds import HUMAN, RIVALS, kind_name
from knotdice.engine.match import Player, named_apart
from knotdice.stage.space import Rect
from knotdice.store.history.ladder import RivalLadder
from knotdice.store.history.ratings import RatingChange
from knotdice.store.saves import SaveSlot
from knotdice.table.host_table import HostTable
from knotdice.table.ladder.emblems import paint_emblem
from knotdice.table.ladder.reader import RatingsReader
from knotdice.table.panels import PANEL_INSIDE, Foot
from knotdice.table.slots import WAY_ON_KEYS
from knotdice.ui import theme
from knotdice.ui.controls import Action
from knotdice.ui.painter import Column, Painter

_SMALL_EMBLEM, _EMBLEM = 28, 44


class RatedGame:
    """The ladder's part in one game between people and the computer."""

    def __init__(
        self, table: HostTable[Any], slot: SaveSlot, ladder: RivalLadder, ratings: RatingsReader
    ) -> None:
        self._table, self._match, self._slot = table, table.match, slot
        self._ladder, self._ratings = ladder, ratings

    @property
    def _objection(self) -> Message | None:
        match = self._match
        if not self._slot.is_ranked:
            return msg("Unrated: this game is unranked.")
        if match.hinted:
            return msg("Unrated: a hint was taken.")
        if match.has_undo:
            return msg("Unrated: a move was undone.")
        return self._ladder.objection([each.kind for each in match.players], match.game.options)

    def keep_up(self) -> None:
        """Whenever the match has been opened or saved."""
        if self._match.outcome and not self._objection and not self._changes:
            self._ratings.refresh()

    @property
    def _changes(self) -> list[RatingChange]:
        """There are none until the finished game has been read back."""
        file = self._slot.file
        return self._ratings.latest.changes.get(file.path.name, []) if file and self._match.outcome else []

    @property
    def _next_players(self) -> tuple[Player, ...]:
        """The same people, with the rivals who are now nearest to them."""
        players = self._match.players
        people = [self._table.router.roster.name_now(each.name) for each in players if each.kind == HUMAN]
        offered = iter(self._ratings.latest.offered(people, self._match.game.info.id))
        return named_apart(
            each if each.kind == HUMAN else Player.unnamed(next(offered), seat)
            for seat, each in enumerate(players)
        )

    @property
    def _next_rival(self) -> str:
        return next(each.kind for each in self._next_players if each.kind != HUMAN)

    def actions(self) -> list[Action]:
        players = self._next_players if self._changes else self._match.players
        if {each.kind for each in players} == {each.kind for each in self._match.players}:
            return []
        play = partial(self._table.play_again, players)
        return [Action("next rival", WAY_ON_KEYS, msg("Next rival"), play, False, True)]

    def foot(self, ui: Painter) -> Foot | None:
        if self._table.result and self._changes:
            height = max(_EMBLEM, (len(self._changes) + 1) * theme.BOLD.line)
            return Foot(height + 8, partial(self._paint_changes, ui, height))
        unrated = self._objection
        if self._table.result and not unrated:
            return None
        rivals = [each.kind for each in self._match.players if each.kind in RIVALS][: self._ladder.seats - 1]
        if not rivals:
            return None
        indent = len(rivals) * (_SMALL_EMBLEM + 4) + 4
        rated = msg("A rated game against {rivals}.", rivals=all_of(map(kind_name, rivals)))
        lines = ui.lines(unrated or rated, theme.SMALL, PANEL_INSIDE - indent)
        height = max(_SMALL_EMBLEM, len(lines) * theme.SMALL.line)

        def paint(column: Column) -> None:
            column.y += 4
            row = column.take(height)
            for at, kind in enumerate(rivals):
                paint_emblem(ui, kind, row.x + at * (_SMALL_EMBLEM + 4), row.centre[1], _SMALL_EMBLEM)
            top = row.centre[1] - len(lines) * theme.SMALL.line / 2
            words = Column(Rect(row.x + indent, top, row.width, 0))
            for line in lines:
                ui.text(line, words.take(theme.SMALL.line), theme.SMALL, theme.SOFT_INK)

        return Foot(height + 4, paint)

    def _paint_changes(self, ui: Painter, height: float, column: Column) -> None:
        column.y += 6
        row, rival = column.take(height, 2), self._next_rival
        paint_emblem(ui, rival, row.x, row.centre[1], _EMBLEM)
        words = Column(row._replace(x=row.x + _EMBLEM + 8, width=row.width - _EMBLEM - 8))
        for change in self._changes:
            ui.text(self._in_words(change), words.take(theme.BOLD.line), theme.BOLD)
        following = msg("Next: {rival}", rival=kind_name(rival))
        ui.text(following, words.take(theme.BOLD.line), theme.SMALL, theme.SOFT_INK)

    def _in_words(self, change: RatingChange) -> Text:
        points = round(change.after.points)
        rise = figures(points - round(change.before.points), "+d")
        if len(self._changes) == 1:
            return msg("Rating {points} ({change})", points=points, change=rise)
        name = self._table.name(change.seat)
        return msg("{name}: {points} ({change})", name=name, points=points, change=rise)
