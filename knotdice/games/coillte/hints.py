"""Reasons in Tri na Coillte."""

from collections.abc import Iterator

from knotdice.bots.explanation import Explanation
from knotdice.bots.luck import played
from knotdice.bots.review import MoveFact
from knotdice.core.faces import FACE_OF
from knotdice.core.messages import Text, msg, msg_in, msg_n
from knotdice.core.nouns import face_name
from knotdice.engine.moves import Move, Roll
from knotdice.engine.pushing import Push
from knotdice.engine.sketch import Ply
from knotdice.games.coillte.danger import is_exposed, risk_of, risks_in_reach
from knotdice.games.coillte.nouns import steps
from knotdice.games.coillte.rules import Chase, Coillte, CoilltePhase, CoillteState, Corner, Step, apart
from knotdice.games.duels.hints import beside_other_pushes, duel_facts, risk_of_a_roll, why_roll
from knotdice.games.duels.threats import SURE, Threat, safest_way, wins_with


def coillte_reason(game: Coillte, state: CoillteState, seat: int, move: Move) -> Explanation:
    if isinstance(move, Roll):
        return _why_roll(game, state)
    told = what_a_move_does(game, state, move)
    if isinstance(move, Corner | Chase):
        return told.adding(_beside_other_starts(game, state, move))
    if wins_with(game, state, move):
        return told
    if isinstance(move, Push):
        return told.adding(beside_other_pushes(game, state, move))
    assert isinstance(move, Step)
    return told.adding(_beside_other_steps(game, state, move))


def coillte_facts(game: Coillte, state: CoillteState, seat: int, move: Move) -> Iterator[MoveFact]:
    if not isinstance(move, Corner):
        yield from duel_facts(game, state, seat, move)
    elif is_exposed(game, state, move):
        yield MoveFact("threat", -1, msg_in("a move ...", "risks a catch on the first turn"))
    else:
        yield MoveFact("threat", 0, msg_in("a move ...", "is safe on the first turn"))


def what_a_move_does(game: Coillte, state: CoillteState, move: Move) -> Explanation:
    """Any but a roll."""
    if isinstance(move, Corner):
        if is_exposed(game, state, move):
            return Explanation(msg("From this corner you could be caught at once, if a crossing is rolled."))
        return Explanation(msg("From this corner you cannot be caught at once, whatever is rolled."))
    ply, after = Ply(state.turn, move), played(game, state, state.turn, move)
    if after.ended:
        return Explanation(msg("Wins: it catches the other token."))
    if win := wins_with(game, state, move):
        words = msg(
            "Opens a path of {steps} to the other token, so you can catch it this turn.",
            steps=steps(len(after.reach[after.tokens[1 - state.turn]])),
        )
        return Explanation(words, win)
    rest, threat = safest_way(game, after, state.turn)
    if isinstance(move, Chase):
        face = face_name(FACE_OF[after.chase.top])
        allows = msg("As the chase, the {face} gives {steps}.", face=face, steps=steps(after.steps))
        return Explanation(allows, threat.after(ply)).adding(_danger(threat))
    if not rest:
        return Explanation(_danger(threat), threat.after(ply))
    if threat.faces:
        return Explanation(_danger_everywhere(threat), threat.after(ply, *rest))
    if rest[0].move == Step(after.tokens[state.turn]):
        return Explanation(_danger(threat))
    return Explanation(msg("You can then run to a die where your rival cannot catch you."), (ply, *rest))


def _danger(threat: Threat) -> Text:
    if not threat.faces:
        return msg("Your rival cannot catch you next turn, whatever is rolled.")
    if threat.faces == SURE:
        return msg("Your rival can then catch you, with no roll.")
    return msg_n(
        "Your rival can then catch you by rolling, on {count} face in 6.",
        "Your rival can then catch you by rolling, on {count} faces in 6.",
        threat.faces,
    )


def _danger_everywhere(threat: Threat) -> Text:
    if threat.faces == SURE:
        return msg("Wherever you run after this, your rival can catch you with no roll.")
    return msg_n(
        "Even on the safest die, your rival can then catch you by rolling, on {count} face in 6.",
        "Even on the safest die, your rival can then catch you by rolling, on {count} faces in 6.",
        threat.faces,
    )


def _beside_other_starts(game: Coillte, state: CoillteState, move: Corner | Chase) -> Text:
    own = risk_of(game, state, move)
    others = [risk_of(game, state, each) for each in game.moves(state, state.turn) if each != move]
    if own > min(others):
        return ""
    if not (worse := sum(each > own for each in others)):
        return msg("No choice is safer.")
    if isinstance(move, Chase):
        return msg("The other die is more dangerous.")
    return msg_n("From {count} other corner you could.", "From {count} other corners you could.", worse)


def _beside_other_steps(game: Coillte, state: CoillteState, step: Step) -> Text:
    risks, rival = risks_in_reach(game, state, state.turn), state.tokens[1 - state.turn]
    if risks[step.cell]:
        return msg("No die in reach is safer.") if risks[step.cell] == min(risks.values()) else ""
    if risky := sum(map(bool, risks.values())):
        return msg_n(
            "On {count} other die in reach they could.", "On {count} other dice in reach they could.", risky
        )
    if apart(step.cell, rival) < apart(state.tokens[state.turn], rival):
        return msg("It also closes in on them, for a catch of your own.")
    return msg("Every die in reach is as safe just now.")


def _why_roll(game: Coillte, state: CoillteState) -> Explanation:
    if state.phase is CoilltePhase.FIRST_ROLL:
        return Explanation(msg("The two extra dice must be rolled first."))
    if told := why_roll(game, state):
        return told
    allowed = played(game, state, state.turn, Roll()).steps
    if allowed == state.steps:
        gain = risk_of_a_roll(game, state)
    else:
        gain = msg(
            "A roll makes the tree the chase, which gives both tokens {steps} in place of {number}.",
            steps=steps(allowed),
            number=state.steps,
        )
    return Explanation(msg("No face wins this turn.")).adding(gain)
