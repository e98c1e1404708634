"""Playing Osbox, in which any face may be pushed."""

from collections.abc import Callable
from functools import partial

from knotdice.bots.luck import played
from knotdice.core.faces import FACE_OF, Face
from knotdice.core.messages import Text, msg, sentences
from knotdice.core.nouns import points
from knotdice.engine.game import Game
from knotdice.engine.moves import Move
from knotdice.engine.pushing import Push
from knotdice.games.duels.scene import DuelPresenter
from knotdice.games.duels.threats import SURE, Threat
from knotdice.games.osbox.bot import OsboxEvaluator
from knotdice.games.osbox.ending import OsboxEnding
from knotdice.games.osbox.hints import on_offer, what_a_push_does
from knotdice.games.osbox.narrator import OsboxNarrator
from knotdice.games.osbox.picture import FIRST_GLYPH, OsboxPicture
from knotdice.games.osbox.rules import Osbox, OsboxState
from knotdice.stage.layout import Layout
from knotdice.table import panels, slots
from knotdice.table.presenter import SceneParts
from knotdice.ui import theme
from knotdice.ui.controls import Action
from knotdice.ui.key_bar import KeySlot
from knotdice.ui.painter import Column, Painter


class OsboxPresenter(DuelPresenter[OsboxState]):
    """The presenter of Osbox."""

    game: Osbox
    ending = OsboxEnding
    evaluator = OsboxEvaluator
    narrator = OsboxNarrator
    warns_of_loss = True
    has_sudden_wins = False
    first_glyph = FIRST_GLYPH
    play_slots = (KeySlot("next face", "tab", msg("Next face")), slots.PUSH, slots.TURN, slots.TRACE)

    @property
    def picture(self) -> OsboxPicture:
        return OsboxPicture(self.table.match, self.pushing.glyph)

    def play_again(self, begin: Callable[[Game[OsboxState]], None]) -> None:
        """Starting is a great advantage, so a rematch gives the start, and its edges, to the other player."""
        game = self.game
        begin(Osbox(game.players, game.options, 1 - game.first) if self.table.match.outcome else game)

    def instruction(self) -> Text:
        game, state = self.game, self.state
        if (push := self.pushing.previewed) and not self.table.advises_mover:
            if knots := game.knots_closed_by(state, push):
                return msg("This push closes a knot, for {points}.", points=points(game.points_for(knots)))
            if played(game, state, self.seat, push).ended:
                return msg("This push fills the grid, and ends the game.")
        task = msg("Choose any face, then push it in at one of the arrows.")
        return self.pushing_instruction(sentences(self._threat(), task))

    def _threat(self) -> Text:
        if self.table.advises_mover and (most := on_offer(self.game, self.state, 1 - self.seat).points):
            return msg("Your rival threatens the loop marked in red, for {points}.", points=points(most))
        return ""

    def standing_threat(self) -> Threat:
        return self.reply_in(self.state)

    def reply_in(self, after: OsboxState) -> Threat:
        offer = on_offer(self.game, after, 1 - self.seat)
        return Threat(SURE, offer.line) if offer.points else Threat()

    def decorate(self, layout: Layout) -> None:
        super().decorate(layout)
        if self.table.shows_moves and self.table.host.foretells and (push := self.pushing.previewed):
            self.picture.draw_gain(layout, self.state, push, self.table.look(self.seat).glow)

    def reason(self, move: Move) -> Text:
        assert isinstance(move, Push)
        return what_a_push_does(self.game, self.state, move).words

    def merit(self, move: Move) -> float:
        """Its points, less those of the best reply."""
        after = played(self.game, self.state, self.seat, move)
        return after.scores[self.seat] - on_offer(self.game, after, 1 - self.seat).points

    def play_actions(self) -> list[Action]:
        faces = list(Face)
        at = faces.index(FACE_OF[self.pushing.glyph])
        return [
            *self.pushing.actions(),
            *self.concession_actions(),
            Action(
                "next face",
                ("tab",),
                msg("Next face"),
                partial(self.pushing.choose_face, faces[(at + 1) % len(faces)]),
            ),
            Action(
                "previous face",
                ("shift+tab",),
                msg("Previous face"),
                partial(self.pushing.choose_face, faces[at - 1]),
                False,
            ),
            *panels.face_keys(self.pushing.choose_face),
        ]

    def paint_game(self, ui: Painter, column: Column) -> None:
        if not self.table.match.outcome:
            panels.face_picker(
                ui, column, self.pushing.glyph, self.pushing.choose if self.table.live else None
            )
        rule = msg("A loop scores if it spans two rows and two columns. A full grid ends the game.")
        ui.paragraph(rule, column, theme.SMALL, theme.SOFT_INK)


PARTS = SceneParts(OsboxPicture, OsboxPresenter)
