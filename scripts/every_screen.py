"""A tour of every screen, for looking at them all side by side and for reading them in another language.

It is in parts. Each goes to some screens, and gives the name of each. None goes by the words on a screen.
"""

import random
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count, islice, product
from typing import Any, TypeAlias
from unittest.mock import patch

import wrong_moves
from stagehand import Stagehand
from wrong_moves import kind_of

from knotdice.app.key_groups import every_key_group
from knotdice.core.build import Build, Position
from knotdice.core.messages import msg
from knotdice.core.notation import from_rows
from knotdice.engine.deal import write_deal
from knotdice.engine.help import Help
from knotdice.engine.kinds import RIVALS
from knotdice.engine.match import COLOURS, HUMAN, Match, Player
from knotdice.engine.moves import Move, NextRound
from knotdice.games.duels.threat_marks import THREAT
from knotdice.games.races.racer import Press
from knotdice.games.races.schemes import ControlMode
from knotdice.games.races.view.scene import RacePresenter
from knotdice.games.registry import GAMES
from knotdice.games.showcase import half_played, played
from knotdice.puzzles import book
from knotdice.puzzles.registry import KINDS
from knotdice.screens.cup.podium import Podium
from knotdice.screens.deals import weekly
from knotdice.store import dates
from knotdice.store.cups.cup import Bout, BoutScore, Cup, Fixture
from knotdice.store.saves import SaveSlot
from knotdice.table.hosts.drill import DrillHost
from knotdice.table.hosts.exercise import ExerciseHost
from knotdice.table.hosts.lesson import LessonHost
from knotdice.table.hosts.replay import ReplayHost
from knotdice.table.hosts.review import ReviewHost
from knotdice.table.lesson import BASICS, LEARNER, STRANDS, Exercise
from knotdice.table.review.quiz import Quiz, QuizState
from knotdice.table.scene import TableScene
from knotdice.table.turns import TurnPresenter
from knotdice.ui.bindings.in_force import Keys
from knotdice.ui.controls import ARROWS
from knotdice.ui.progress_dialog import ProgressDialog
from knotdice.workbench.challenges import CHALLENGES
from knotdice.workbench.exporting.choices import ExportKind
from knotdice.workbench.exporting.dialog import ExportDialog
from knotdice.workbench.scene import Workbench

Stops: TypeAlias = Iterator[str]
LESSONS = (BASICS, STRANDS, *GAMES)
_TO_THE_END = 4000
_ANSWERS_AFTER_A_MOVE = 8
_SKETCHED = 7
_THREATS_WITHIN = 24  # Moves.
_ON_EVERY_PAUSE = ("resume", "rules", "actions", "settings", "menu", "quit")
_OPEN_DIALOGS = ("draw", "resign", "tale")  # Actions that only some games have.
_NOTICE_SECONDS = 10  # Long enough for one to go.
_MOST_CHOICES = 7
_GUESTS = ("Áine", "Seán", "Éabha", "Oisín", "Róisín", "Cú")
_KNOT = ("╭┬╮", "├┼┤", "╰┴╯")


def _table(hand: Stagehand) -> TableScene[Any]:
    """Once the dice have landed, and the camera has brought their labels out from under the panels."""
    scene = hand.scene
    assert isinstance(scene, TableScene)
    hand.app.director.refresh()
    hand.until(lambda: not (scene.awaits_stage or hand.camera.moving) or hand.shell.dialogs)
    return scene


def _after_key(hand: Stagehand, key: str, name: str) -> Stops:
    """A dialog that a key opens."""
    hand.key(key)
    assert hand.shell.dialogs, f"{key} did not open {name}"
    yield name
    hand.close_dialogs()


def _menus(hand: Stagehand, name: str) -> Stops:
    hand.close_dialogs()
    yield from _after_key(hand, "escape", f"{name}-pause")
    hand.key("escape")
    hand.click("actions")
    yield f"{name}-actions"
    hand.close_dialogs()


def _levels(hand: Stagehand, whole: Match[Any]) -> Stops:
    """A move as it is aimed at the two levels of help that are not the usual one."""
    people = [player._replace(kind=HUMAN) for player in whole.players]
    for level, later in product((Help.LEARNER, Help.BOX), (0, 1)):
        match = whole.until(len(whole.log) // 2 + later).with_new_dice(1, people)
        for seat in range(len(people)):
            match.change_help(seat, level)
        hand.router.play(match)
        _table(hand)
        hand.key("tab", "left")
        yield f"{whole.game.info.id}-{level}-{later}"


def finished(game_id: str) -> Match[Any]:
    spec = GAMES[game_id]
    return played(spec, spec.card.pictured._replace(moves=_TO_THE_END))


def set_up(game_id: str, hand: Stagehand) -> Stops:
    hand.router.set_up(game_id)
    yield f"{game_id}-set-up"
    hand.router.show_rules(game_id)
    yield f"{game_id}-rules"
    hand.router.set_up(game_id, 1)
    yield f"{game_id}-set-up-alone"
    hand.router.set_up(game_id, GAMES[game_id].info.players[-1])
    yield f"{game_id}-set-up-most"
    if GAMES[game_id].info.timed:
        hand.click("controls")
        yield f"{game_id}-set-up-controls"
        hand.key("escape")
    if GAMES[game_id].info.options:
        hand.click("options")
        yield f"{game_id}-set-up-options"


def game(whole: Match[Any], hand: Stagehand) -> Stops:
    """A finished match at its start, in its middle and at its end, and then its replay."""
    spec, moves = GAMES[whole.game.info.id], len(whole.log)
    name = spec.info.id
    hand.router.play(whole.until(0))
    yield f"{name}-start"
    hand.router.play(half_played(spec, spec.info.players[-1], spec.card.pictured.seed))
    yield f"{name}-most"
    hand.router.play(whole.until(moves // 2))
    _table(hand)
    yield f"{name}-play"
    yield from _menus(hand, name)
    if not spec.info.timed:
        hand.key("q")
        hand.wait(0.3)
        yield f"{name}-hint"
        for action in [each for each in hand.scene.actions() if each.id in _OPEN_DIALOGS]:
            yield from _after_key(hand, action.keys[0], f"{name}-{action.id}")
        hand.act("list moves")
        yield f"{name}-moves"
        for tenth in (1, 3, 7, 9):
            hand.router.play(whole.until(moves * tenth // 10))
            _table(hand)
            hand.key("tab", "left")
            yield f"{name}-aiming-{tenth}"
        yield from _levels(hand, whole)
    hand.router.play(whole.until(moves - 1))
    last, table = whole.log[-1], _table(hand)
    hand.close_dialogs()
    if spec.info.timed:
        hand.router.play(whole)
    else:
        table.play(last.seat, last.move)
    table = _table(hand)
    hand.until(lambda: table.presenter.is_typing or (table.ceremony and not table.ceremony.count))
    yield f"{name}-end"
    hand.close_dialogs()
    hand.key("escape")
    for choice in [each.id for each in hand.controls() if each.focusable and each.id not in _ON_EVERY_PAUSE]:
        hand.router.play(whole)
        _table(hand)
        hand.close_dialogs()
        hand.key("escape")
        hand.click(choice)
        yield f"{name}-{choice}"
    hand.router.watch(whole)
    hand.act("toggle playing")
    hand.act("on ten")
    _table(hand)
    yield f"{name}-replay"
    hand.act("to the end")
    _table(hand)
    yield f"{name}-replay-end"


def stages(whole: Match[Any], hand: Stagehand) -> Stops:
    """A game early, in the middle and late, each with a die aimed, and then its end and its replay."""
    name, moves = f"{whole.game.info.id}-for-{len(whole.players)}", len(whole.log)
    for stage, tenth in (("early", 1), ("middle", 5), ("late", 9)):
        hand.router.play(match := whole.until(moves * tenth // 10))
        _table(hand)
        hand.close_dialogs()
        if match.game.info.timed:
            hand.router.watch(whole)  # A race that is taken up again hides its dice.
            host = _table(hand).host
            assert isinstance(host, ReplayHost)
            host.seek(len(match.log))
        elif stage == "middle":
            hand.key("tab", "left")
            hand.shell.notify(msg("The game saves itself as you play."))
        yield f"{name}-{stage}"
    hand.router.play(whole)
    _table(hand)
    hand.close_dialogs()
    yield f"{name}-end"


def sketch(whole: Match[Any], hand: Stagehand) -> Stops:
    """A sketch as it grows, the question that stands for a roll, and the game with the sketch kept."""
    name, luck = whole.game.info.id, random.Random(1)
    hand.router.play(whole.until(len(whole.log) // 2))
    table = _table(hand)
    if table.presenter.is_typing:
        hand.key("enter")
    for made in range(len(whole.log) // 2, len(whole.log)):
        if "sketch" in [action.id for action in table.actions()]:
            break
        table.play(whole.log[made].seat, whole.log[made].move)
        _table(hand)
    hand.act("sketch")
    for ply in range(_SKETCHED):
        _table(hand)
        yield f"{name}-sketch-{ply}"
        if not table.live:
            break
        table.attempt(luck.choice([move for move in table.moves() if not table.why_not(move)]))
        if hand.shell.dialogs:
            yield f"{name}-sketch-suppose"
            hand.key("3")
    hand.act("sketch")
    _table(hand)
    yield f"{name}-sketch-kept"


def threats(hand: Stagehand) -> Stops:
    """What a Learner is shown in each duel: the first few threats, as the dice lie and with a move aimed."""
    for game_id, seed in (("yarn", 1), ("osbox", 1), ("coillte", 6)):
        whole = GAMES[game_id].new_match(["easy", "random"], seed)
        GAMES[game_id].play_out(whole, _THREATS_WITHIN)
        people, seen = [player._replace(kind=HUMAN) for player in whole.players], set()
        for made, event in enumerate(whole.log):
            hand.router.play(match := whole.until(made).with_new_dice(1, people))
            table = _table(hand)
            presenter = table.presenter
            assert isinstance(presenter, TurnPresenter)
            table.change_help(dict.fromkeys(range(match.game.players), Help.LEARNER))
            for _ in ("as it lies", "aimed"):
                kind = kind_of(presenter.prompt().text)
                if kind not in seen and any(
                    THREAT in (mark.fill, mark.line) for mark in table.layout().marks if mark.yaw
                ):
                    seen.add(kind)
                    yield f"{game_id}-threat-{len(seen)}"
                table.show_move(event.move)
        assert seen, game_id


def advised_line(whole: Match[Any], hand: Stagehand) -> Stops:
    """The game's last hint that speaks of moves to come, and those moves played through."""
    name, people = whole.game.info.id, [player._replace(kind=HUMAN) for player in whole.players]
    for made in reversed(range(len(whole.log))):
        hand.router.play(whole.until(made).with_new_dice(1, people))
        table = _table(hand)
        hand.close_dialogs()
        hand.key("q")
        hand.wait(0.3)
        if (ahead := table.host.ahead) and ahead.line[1:]:
            yield f"{name}-hint-line"
            hand.act("play through")
            hand.until(partial(lambda scene, end: len(scene.match.log) == end, table, len(ahead.log)))
            _table(hand)
            yield f"{name}-hint-played-through"
            return


def refusals(whole: Match[Any], hand: Stagehand) -> Stops:
    """Each reason that the rules give against a move, where it first arises, and then the host's own."""
    name = whole.game.info.id
    for number, (made, refusal) in enumerate(wrong_moves.refusals(whole), 1):
        hand.router.play(whole.until(made))
        table = _table(hand)
        hand.close_dialogs()
        table.refuse(refusal)
        yield f"{name}-refusal-{number}"
    for made, action in ((0, "undo"), (0, "redo"), (1, "undo")):
        hand.router.play(whole.until(made))
        if not _table(hand).presenter.is_typing:
            hand.close_dialogs()
            hand.act(action)
            yield f"{name}-{action}-after-{made}"


def company(hand: Stagehand) -> Stops:
    """Named people at set-up, and a computer partner who remarks on its moves."""
    hand.router.set_up("kells")
    for seat, name in enumerate(("Áine", "Seán")):
        hand.click(f"name {seat}")
        hand.type(name)
    hand.click("start")
    hand.key("escape")
    hand.click("help")
    yield "level-of-help"
    hand.router.set_up("kells")
    yield "set-up-with-regulars"
    hand.click("forget")
    yield "roster"
    hand.click("forget 0")
    yield "roster-forget"
    hand.router.play(match := GAMES["kells"].new_match(["medium", HUMAN], 1))
    yield "computer-to-move"
    hand.until(lambda: 1 in match.game.active(match.state) and not hand.scene.awaits_stage)
    yield "computer-remark"


def between_turns(hand: Stagehand) -> Stops:
    """What only some positions show: several placing at once, a chosen side, and a new wall given up."""
    hand.router.play(GAMES["snakes"].new_match([HUMAN] * 4, 4))
    hand.key("space", "v", "[", "3", "j")
    _table(hand)
    yield "snakes-all-at-once"
    whole = finished("abbey")
    hand.router.play(half_played(GAMES["abbey"], 2, 1))
    hand.key("space")
    _table(hand)
    for side in [each.id for each in hand.controls() if each.id.startswith("die ")]:
        hand.click(side)
        yield f"abbey-{side}"
    begun = next(at for at, event in enumerate(whole.log, 1) if isinstance(event.move, NextRound))
    hand.router.play(whole.until(begun))
    _table(hand)
    yield from _after_key(hand, "e", "abbey-finish-late")


def review(whole: Match[Any], hand: Stagehand) -> Stops:
    name = whole.game.info.id
    hand.router.review(whole)
    yield f"{name}-review-start"
    host = _table(hand).host
    assert isinstance(host, ReviewHost)
    hand.until(lambda: host.review.is_whole, 600)
    hand.wait(0.2)
    yield f"{name}-review"
    for rank, index in enumerate(host.review.costliest, 1):
        host.seek(index)
        _table(hand)
        yield f"{name}-review-{rank}"
        hand.act("try")
        assert host.quiz
        yield from _quiz(hand, host.quiz, whole, f"{name}-review-{rank}")
    for seat in host.review.best_moves:
        hand.act(f"best {seat}")
        _table(hand)
        yield f"{name}-review-best-{seat}"


def _quiz(hand: Stagehand, quiz: Quiz, whole: Match[Any], name: str) -> Stops:
    """The question, a wrong answer, the right one, and the computer's own."""
    table = _table(hand)
    yield f"{name}-asked"
    for answer, move in (("missed", whole.log[quiz.index].move), ("found", quiz.mistake.better)):
        table.play(quiz.seat, move)
        yield f"{name}-weighing"
        hand.app.director.refresh()
        hand.until(lambda: quiz.state is not QuizState.WEIGHING)
        _table(hand)
        yield f"{name}-{answer}"
    hand.act("show me")
    _table(hand)
    yield f"{name}-shown"


def drill(hand: Stagehand) -> Stops:
    """From the page with nothing on it to the end of a sitting."""
    hand.router.show_drills()
    yield "drills-counting"
    hand.wait(0.3)
    yield "drills-none"
    whole = GAMES["minarets"].new_match(["easy"] * 3, 2)
    GAMES["minarets"].play_out(whole)
    whole.players = tuple(Player.unnamed(HUMAN, seat) for seat in range(3))
    SaveSlot(hand.saves).save(whole)
    for name in ("drills", "drills-again"):
        hand.router.to_menu()
        hand.router.show_drills()
        hand.wait(0.3)
        yield name
        hand.click("drill 0")
        yield f"{name}-begun"
        hand.until(lambda: isinstance(hand.scene, TableScene))
        while isinstance(hand.scene, TableScene) and isinstance(host := hand.scene.host, DrillHost):
            if host.drill.answers:
                hand.act("skip")
            else:
                yield from _quiz(hand, host.quiz, whole, name)
                hand.act("next")
        yield f"{name}-end"


def _corrections(table: TableScene[Any], host: LessonHost) -> Iterator[int]:
    """Tries a move for each objection that this step has."""
    moves = table.match.game.moves(table.state, LEARNER) if table.seat == LEARNER else ()
    by_kind = {kind_of(refusal.reason): move for move in moves if (refusal := host.objection(move))}
    for number, move in enumerate(by_kind.values(), 1):
        table.attempt(move)
        yield number


def _wrong_answers(exercise: Exercise, match: Match[Any]) -> Iterator[tuple[str, list[Move]]]:
    """Each way to fail from here, with the kind of thing that is said of it."""
    for move in match.game.moves(match.state, LEARNER):
        after = match.until(len(match.log))
        after.play(LEARNER, move)
        if not (feedback := exercise.check(after)):
            yield from islice(_wrong_answers(exercise, after), _ANSWERS_AFTER_A_MOVE)
        elif not feedback.is_solved:
            yield kind_of(feedback.text), [event.move for event in after.log]


def lesson(lesson_id: str, hand: Stagehand) -> Stops:
    """Every step with its corrections, and every exercise with its wrong answers and its right one."""
    hand.router.learn(lesson_id)
    table = _table(hand)
    if isinstance(host := table.host, LessonHost):
        while not host.is_over:
            yield f"lesson-{lesson_id}-{host.steps_done + 1}"
            if host.step.clashing:
                hand.act("next")
            elif table.match.game.info.timed:
                host.steps_done += 1  # The learner of a race is free, so its steps are only read.
            else:
                for number in _corrections(table, host):
                    yield f"lesson-{lesson_id}-{host.steps_done + 1}-correction-{number}"
                table.play(table.seat, host.step.moves(table.match, table.seat)[0])
            _table(hand)
        yield f"lesson-{lesson_id}-end"
        if not host.lesson.exercises:
            yield from _after_key(hand, "f3", f"lesson-{lesson_id}-what-next")
            return
        hand.act("now try unaided")
    while isinstance(hand.scene, TableScene) and isinstance(host := hand.scene.host, ExerciseHost):
        table = _table(hand)
        name = f"lesson-{lesson_id}-exercise-{host.number + 1}"
        yield name
        for number, moves in enumerate(dict(_wrong_answers(host.exercise, table.match)).values(), 1):
            for move in moves:
                table.play(LEARNER, move)
                _table(hand)
            yield f"{name}-wrong-{number}"
            hand.act("try again")
            _table(hand)
        for move in host.exercise.way_on(table.match):
            table.play(LEARNER, move)
            _table(hand)
        yield f"{name}-solved"
        hand.key("space")
        hand.close_dialogs()


def menu(hand: Stagehand) -> Stops:
    hand.router.to_menu()
    yield "menu"
    yield from _after_key(hand, "escape", "quit")
    hand.click("settings")
    yield "settings"
    hand.click("keys")
    for group in every_key_group():
        hand.click(f"page {group.id}")
        yield f"keys-{group.id}"
        hand.click(group.bindings[0].id)
        hand.key(group.bindings[-1].usual)
        yield f"keys-{group.id}-clash"
    hand.click("defaults")
    yield "keys-defaults"
    hand.key("escape", "escape")


def whos_here(hand: Stagehand) -> Stops:
    """The table as it fills, and the menu for so many."""
    hand.router.to_menu()
    hand.click("here")
    yield "whos-here"
    for people, name in enumerate(_GUESTS, 1):
        hand.click("newcomer")
        hand.type(name)
        hand.key("enter")
        if people in (1, 3, 6):
            hand.click("help 0 next")
            yield f"whos-here-{people}"
            hand.click("done")
            yield f"menu-for-{people}"
            hand.click("here")
    hand.close_dialogs()


def finish_bout(hand: Stagehand, button: str = "play") -> None:
    """The game that a button begins, played out by computer players in the people's place."""
    hand.click(button)
    match = _table(hand).match
    stand_ins = match.until(0)
    stand_ins.players = tuple(player._replace(kind="easy") for player in match.players)
    GAMES[match.game.info.id].play_out(stand_ins)
    stand_ins.players = match.players
    if match.game.info.timed:
        (slot := SaveSlot(hand.saves)).save(stand_ins)
        hand.router.play(stand_ins, slot)
    else:
        hand.router.play(stand_ins.until(len(stand_ins.log) - 1))
        scene = hand.scene
        assert isinstance(scene, TableScene)
        scene.play(stand_ins.log[-1].seat, stand_ins.log[-1].move)
    table = _table(hand)
    hand.until(lambda: table.ceremony and not table.ceremony.count)


def cup(hand: Stagehand) -> Stops:
    """A cup for three from its plan to its podium, with a change of company, and then the season."""
    roster = hand.router.roster
    roster.remember(*(Player(name, colour=colour) for name, colour in zip(_GUESTS, COLOURS, strict=True)))
    for people in (6, 3):
        roster.gather(_GUESTS[:people])
        hand.router.show_cup()
        hand.wait(0.2)
        yield f"cup-for-{people}"
        for _ in range(4):
            hand.click("time next")
        yield f"cup-for-{people}-long"
    hand.router.show_cup()
    hand.click("swap 0")
    yield "cup-swap"
    hand.close_dialogs()
    for bout in count(1):
        finish_bout(hand)
        yield f"cup-result-{bout}"
        hand.click("cup")
        hand.wait(0.2)
        if hand.shell.dialogs:
            break
        yield f"cup-after-{bout}"
        if bout == 2:
            hand.click("play")
            hand.key("escape")
            for name in ("cup", "here", "leave 0", "leave 0", "done"):
                hand.click(name)
            yield "cup-give-up"
            hand.click("no")
            hand.click(next(each.id for each in hand.controls() if each.id.startswith("swap")))
            yield "cup-swap-under-way"
            hand.close_dialogs()
        if bout == 3:
            for name in ("here", "leave 2", "regular 3", "done"):
                hand.click(name)
            yield "cup-new-company"
            hand.click("end")
            yield "cup-end"
            hand.close_dialogs()
    yield "cup-podium"
    yield from _level_podiums(hand)
    hand.click("done")
    hand.click("scores")
    yield "season"
    hand.close_dialogs()
    yield from players(hand)


def _level_podiums(hand: Stagehand) -> Stops:
    """First place shared by two and by five, and a drawn cup."""
    people = tuple(map(Player, _GUESTS, [HUMAN] * 6, COLOURS))
    for ahead in (2, 5, 6):
        finishes = tuple(BoutScore(3, int(at < ahead), at < ahead) for at in range(6))
        bouts = (Bout(Fixture(0, _GUESTS), 1, finishes),)
        level = Cup("", dates.now(), people, ("snakes",), closed=frozenset({0}), bouts=bouts)
        hand.shell.open(Podium(hand.shell, level, hand.saves.folder))
        yield f"cup-podium-{ahead}-first"
        hand.click("done")


def players(hand: Stagehand) -> Stops:
    """The first player's page, with whatever has been played so far, and the ways to change their name."""
    hand.router.to_menu()
    hand.click("players")
    yield "players-reading"
    hand.wait(1)
    yield "players"
    for button in [each.id for each in hand.controls() if each.id in ("rename", "merge")]:
        hand.click(button)
        yield f"players-{button}"
        if button == "merge":
            hand.click("into 0")
            yield "players-merge-asked"
        hand.key("escape")
    hand.close_dialogs()


def the_week(hand: Stagehand) -> Stops:
    """The week's game before and after a try, with a quicker rival, and then a deal from a code."""
    hand.router.roster.remember(*map(Player, _GUESTS[:2], [HUMAN] * 2, COLOURS))
    hand.router.roster.gather(_GUESTS[:2])
    with patch.object(weekly, "RIVAL", "easy"):
        hand.router.to_menu()
        hand.click("week kells")
        yield "week"
        finish_bout(hand)
        yield "week-result"
        hand.router.to_menu()
        hand.click("week kells")
        hand.wait(0.3)
        yield "week-tried"
    hand.click("paste")
    hand.type("234")
    hand.key("enter")
    yield "deal-mistyped"
    hand.type(write_deal(GAMES["kells"].new_match([HUMAN] * 3, 1, ["advanced"])))
    hand.key("enter")
    yield "deal-set-up"
    hand.click("start")
    hand.key("escape")
    hand.click("deal")
    yield "deal-copied"


def records(hand: Stagehand) -> Stops:
    """Each tab of the saved games and of the scores, with whatever has been played so far."""
    for dialog in ("saved games", "scores"):
        hand.router.to_menu()
        hand.click(dialog)
        first, *others = hand.controls()
        for tab in (first, *(each for each in others if each.rect.y == first.rect.y)):
            hand.click(tab.id)
            yield f"{dialog}-{tab.id}"
    for button in ("rename", "delete"):
        hand.router.to_menu()
        hand.click("saved games")
        for control in [each for each in hand.controls() if each.id.startswith(button)][:1]:
            hand.click(control.id)
            yield f"saved games-{button}"


def _against(hand: Stagehand, game_id: str, rival: str, seed: int) -> None:
    """Saves a game in which a middling rival has played for the first guest."""
    spec = GAMES[game_id]
    match = spec.new_match(["weaver", *[rival] * (spec.info.players[0] - 1)], seed)
    spec.play_out(match)
    match.players = (Player(_GUESTS[0]), *match.players[1:])
    SaveSlot(hand.saves).save(match)


def ladder(hand: Stagehand) -> Stops:
    """One player's climb, on the menu, at set-up, at the table and on their page."""
    hand.router.roster.remember(Player(_GUESTS[0], colour=COLOURS[0]))
    hand.router.roster.gather(_GUESTS[:1])
    for game_id, seed in product(("yarn", "minarets"), (1, 2, 3)):
        _against(hand, game_id, RIVALS[seed - 1], seed)
    hand.router.to_menu()
    hand.wait(0.2)
    yield "ladder-menu"
    for game_id in ("minarets", "fast", "yarn"):
        hand.router.set_up(game_id)
        yield f"ladder-set-up-{game_id}"
    for name in ("rival high-king", "options", "advanced", "options", "kind 1"):
        hand.click(name)
        yield f"ladder-set-up-{name}"
    for game_id in ("osbox", "minarets", "snakes"):
        hand.router.set_up(game_id)
        hand.click("start")
        _table(hand)
        yield f"ladder-{game_id}-rated"
        hand.key("q")
        hand.wait(0.3)
        yield f"ladder-{game_id}-unrated"
        hand.router.set_up(game_id)
        finish_bout(hand, "start")
        hand.wait(0.2)
        yield f"ladder-{game_id}-result"
    hand.router.set_up("fast")
    finish_bout(hand, "start")
    hand.wait(0.2)
    yield "ladder-fast-result"
    yield from players(hand)


def racing(hand: Stagehand) -> Stops:
    """The variants and a handicap, with each of the controls, from set-up to a call."""
    hand.router.set_up("fast", 1)
    for name in ("kind 1", "options", "handicap", "shapes", "one-loop", "slow"):
        hand.click(name)
        yield f"race-set-up-{name}"
    for mode, device in product(ControlMode, ("keys0", "mouse")):
        match = GAMES["fast"].new_match([HUMAN, "hard"], 5, ["shapes", "one-loop", "handicap=2:1.5"])
        match.setups = (mode.setup._replace(device=device), match.setups[1])
        hand.router.play(match)
        name, presenter = f"race-{mode}-{device}", _table(hand).presenter
        assert isinstance(presenter, RacePresenter)
        yield f"{name}-warm-up"
        yield from _after_key(hand, "f2", f"{name}-keys")
        presenter.input.press(0, Press.CALL)
        yield f"{name}-count"
        hand.wait(2.5)
        for at, press in enumerate((Press.DOWN, Press.GRAB, Press.GRAB, Press.CALL)):
            presenter.input.press(0, press)
            hand.app.director.refresh()
            yield f"{name}-press-{at}"
        hand.until(partial(lambda each: not each.state.running, match), step=0.5)
        yield f"{name}-knot-done"
    hand.router.play(GAMES["fast-too"].new_match(["hard", "hard", HUMAN], 1))
    yield "race-skip"


def time_trial(hand: Stagehand) -> Stops:
    hand.router.side_mode("time trial")
    yield "time-trial"
    hand.click("rung 9")
    hand.wait(3)
    yield "time-trial-play"
    yield from _menus(hand, "time-trial")
    hand.router.side_mode("time trial")
    for name in ("shapes", "one-loop", "rung 18"):
        hand.click(name)
    hand.wait(3)
    yield "time-trial-variants"
    hand.router.side_mode("time trial")
    for name in ("shapes", "one-loop"):
        hand.click(name)


def workbench(hand: Stagehand) -> Stops:
    hand.router.workbench(Build.flat(from_rows(_KNOT)))
    yield "workbench"
    yield from _menus(hand, "workbench")
    for key, name in (("n", "supply"), ("ctrl+o", "open"), ("shift+g", "gallery"), ("ctrl+s", "save")):
        yield from _after_key(hand, key, f"workbench-{name}")
    hand.key("p")
    yield "workbench-files"
    for choice in [control.id for control in hand.controls() if control.focusable]:
        hand.router.workbench(Build.flat(from_rows(_KNOT)))
        hand.key("p")
        hand.click(choice)
        yield f"workbench-files-{choice}"
        if choice == "puzzle":
            hand.click(next(iter(KINDS)))
            yield "workbench-puzzle-name"
            hand.key("enter")
            hand.wait(0.5)
            yield "workbench-puzzle-made"
    hand.router.workbench(Build.flat(from_rows(_KNOT)))
    for key, name in (
        *(("tab", f"tool-{at}") for at in range(1, 7)),
        ("v", "wall"),
        ("x", "outside"),
        ("shift+x", "net"),
    ):
        hand.key(key)
        yield f"workbench-{name}"
    yield from _after_key(hand, "shift+n", "workbench-tokens")
    yield from _glued_arch(hand)
    hand.wait(_NOTICE_SECONDS, 1)
    hand.router.workbench(Build())
    for name in CHALLENGES:
        hand.key("shift+g")
        hand.click("challenges")
        yield f"workbench-challenges-before-{name}"
        hand.click(f"challenge {name}")
        yield f"workbench-challenge-{name}"
        hand.wait(_NOTICE_SECONDS, 1)
    hand.key("q")
    yield "workbench-challenge-by-hand"
    hand.key("shift+g")
    hand.click("challenges")
    hand.click("challenge one-cord")
    hand.click("tool block")
    hand.key("enter", "right", "right", "down", "enter")
    yield "workbench-challenge-made"
    hand.wait(_NOTICE_SECONDS, 1)
    hand.key("shift+t", "ctrl+a")
    hand.type("Ķñöţ")
    hand.key("enter")
    yield "workbench-word-carried"
    hand.wait(_NOTICE_SECONDS, 1)
    hand.router.workbench(Build())
    hand.key("shift+t")
    yield "workbench-word"
    for typed, name in (("Ж", "unknown"), ("Ŵ" * 20, "too-long"), ("Ķñöţ", "typed")):
        hand.key("ctrl+a")
        hand.type(typed)
        yield f"workbench-word-{name}"
    for control in ("border", "weave", "weave", "frame", "weave", "weave", "weave", "pose", "ok"):
        hand.click(control)
        yield f"workbench-pattern-{control}"


def _glued_arch(hand: Stagehand) -> Stops:
    places = [Position(x, 0, level) for x in range(3) for level in range(3) if x != 1 or level == 2]
    hand.router.workbench(Build.of(((at, 0) for at in places), is_glued=True))
    hand.click("judge outside")
    for keys, name in (
        ("shift+b", "unglued"),
        ("u shift+b shift+b", "glue"),
        ("u u shift+x", "inside"),
        ("shift+x m", "carrying-glued"),
        ("escape shift+c", "cut-away"),
        ("shift+z", "cords"),
        ("shift+z shift+c shift+tab shift+tab", "block-glued"),
        ("shift+v enter", "block-from-a-side"),
        ("escape shift+tab", "draw-on-a-solid"),
        ("enter right", "drawing-round"),
        ("escape shift+enter", "seam"),
        ("right", "seam-changed"),
        ("escape shift+w", "ways"),
        ("shift+y", "clash"),
        ("ctrl+a shift+f shift+tab shift+tab enter right right right right", "in-the-way"),
    ):
        hand.key(*keys.split())
        yield f"workbench-{name}"


def workbench_refusals(hand: Stagehand) -> Stops:
    """Every action where it has nothing to work on, and then what dice that lie far apart cannot be."""
    hand.router.workbench(Build())
    for action in [each.id for each in hand.scene.actions() if each.run]:
        hand.router.workbench(Build())
        bench = hand.scene
        assert isinstance(bench, Workbench)
        hand.act(action)
        if bench.commands.refusal:
            yield f"workbench-refuses-{action}"
    far = Build.of((Position(at, at), 0) for at in range(0, 10_000, 50))
    for name, build in (("nothing", Build()), ("far-apart", far)):
        for choice in ("puzzle", "export"):
            hand.router.workbench(build)
            hand.key("p")
            hand.click(choice)
            yield f"workbench-refuses-{choice}-of-{name}"
    for kind in ExportKind:
        hand.click(kind)
        yield f"workbench-refuses-{kind}-of-far-apart"


def _export_choices(hand: Stagehand, name: str) -> Stops:
    """Each kind that the open dialog offers, with every value of every chooser."""
    dialog = hand.screen
    assert isinstance(dialog, ExportDialog)
    for kind in [each.id for each in hand.controls() if each.id in list(ExportKind)]:
        hand.click(kind)
        for chooser in [each.id for each in hand.controls() if each.adjust and each.activate]:
            for at in range(_MOST_CHOICES):
                if chooser in [each.id for each in hand.controls()]:
                    hand.click(chooser)
                    yield f"export-{name}-{kind}-{chooser}-{at}"
        hand.until(lambda: hand.words() and dialog.preview.is_ready)
        yield f"export-{name}-{kind}"


def _name_a_file(hand: Stagehand, choice: str, name: str) -> None:
    hand.router.workbench(Build.flat(from_rows(_KNOT)))
    hand.key("ctrl+e")
    hand.click(choice)
    hand.click("size" if choice == "picture" else "ok")
    hand.key("ctrl+a")
    hand.type(name)
    hand.key("enter")


def exports(hand: Stagehand) -> Stops:
    """An export from its name to the disk, and each question and refusal on the way."""
    hand.router.workbench(Build.flat(from_rows(_KNOT)))
    hand.key("ctrl+e")
    yield from _export_choices(hand, "design")
    hand.router.workbench(Build.of((Position(0, 0, level), 0) for level in range(2)))
    hand.click("judge outside")
    hand.key("ctrl+e")
    hand.click("drawing")
    yield "export-net"
    _name_a_file(hand, "drawing", "toured.svg")
    assert isinstance(hand.screen, ProgressDialog)
    yield "export-progress"
    hand.finish_export()
    yield "export-saved"
    for name, choice, typed in (
        ("replace", "drawing", "toured.svg"),
        ("no-folder", "drawing", "/toured/toured/toured.svg"),
        ("wrong-ending", "drawing", "toured.json"),
        ("address", "drawing", "ftp://toured/toured/toured.svg"),
        ("wrong-size", "picture", "0"),
    ):
        _name_a_file(hand, choice, typed)
        assert hand.shell.dialogs and not isinstance(hand.screen, ProgressDialog), name
        yield f"export-{name}"
    hand.router.workbench()
    hand.key("ctrl+o")
    hand.click("path")
    for name, typed in (("missing", "missing.json"), ("no-build", "toured.svg")):
        hand.key("ctrl+a")
        hand.type(typed)
        hand.key("enter")
        yield f"open-{name}"


def puzzles(hand: Stagehand) -> Stops:
    hand.router.puzzle_book()
    yield "puzzle-contents"
    yield from _after_key(hand, "h", "puzzle-rules")
    for chapter in [each.id for each in hand.controls() if each.id.startswith("chapter ")]:
        hand.click(chapter)
        yield f"puzzle-{chapter}"
    hand.click("timed")
    hand.click("earlier")
    yield "puzzle-calendar-earlier"
    hand.click("code")
    yield "puzzle-code"
    hand.type("0")
    hand.key("enter")
    yield "puzzle-code-refused"
    hand.close_dialogs()
    hand.click("open")
    yield "puzzle-open"
    for kind in KINDS:
        hand.router.open_puzzle(book.row(kind, 4)[-1])
        hand.wait(0.1)
        yield f"puzzle-{kind}"
        yield from _menus(hand, f"puzzle-{kind}")
        for keys, name in (("b right enter", "pencil"), ("x down tab", "supposing"), ("shift+x", "wiped")):
            hand.key(*keys.split())
            yield f"puzzle-{kind}-{name}"
        hand.key("b", "backspace")
        for hint in (1, 2, 3, 4):
            hand.key("q")
            hand.wait(0.3)
            yield f"puzzle-{kind}-hint-{hint}"
        table, seen = _table(hand), set()
        for key in random.Random(0).choices((*ARROWS, "enter", "space", "r", "tab", "d"), k=200):
            hand.key(key)
            if table.refusal and kind_of(table.refusal.reason) not in seen:
                seen.add(kind_of(table.refusal.reason))
                yield f"puzzle-{kind}-refusal-{len(seen)}"
    for kind in ("turn", "wrap"):
        hand.router.open_puzzle(book.row(kind, 3)[0])
        hand.key("right", "x", "r", "shift+x")
        yield f"puzzle-{kind}-wiped-die"
    hand.router.open_puzzle(book.row("turn", 1)[0])
    hand.key("b", "up", "up", "up", "space", "enter")
    yield "puzzle-mark-contradicted"
    hand.router.open_puzzle(KINDS["shift"].generate(4, 0))
    hand.key("m")
    yield "puzzle-loose-leaves"


def _advice(hand: Stagehand) -> Stops:
    """The screens whose words say which button to press."""
    for kind, (name, at) in product(KINDS, (("first", 0), ("second", 1))):
        hand.router.open_puzzle(book.row(kind, 1)[at])
        yield f"puzzle-{kind}-{name}"
    hand.key("b")
    yield "puzzle-pencil"
    hand.router.open_puzzle(book.row("mend", 1)[0])
    hand.key("right", "right", "right", "down", "r")
    yield "puzzle-mend-spun"
    hand.router.workbench()
    yield "workbench"
    hand.router.play(half_played(GAMES["minarets"], 4, 1))
    yield from _menus(hand, "minarets")
    hand.key("e")
    _table(hand)
    yield "minarets-close-up"
    for lesson_id in LESSONS:
        yield from lesson(lesson_id, hand)


def with_a_pad(hand: Stagehand) -> Stops:
    """A PlayStation's, whose buttons have the longest names."""
    Keys.pad_makes, hand.shell.pads = {0: "PS5"}, {0}
    for name in _advice(hand):
        Keys.pad_in_hand = 0
        hand.app.director.refresh()
        yield f"pad-{name}"
        Keys.pad_in_hand = None


def tour() -> Iterator[Callable[[Stagehand], Stops]]:
    """Its parts. Each is for an app that has nothing saved."""
    for game_id, spec in GAMES.items():
        whole = finished(game_id)
        yield partial(set_up, game_id)
        yield partial(game, whole)
        if not spec.info.timed:
            yield partial(refusals, whole)
        if spec.strategy.can_review(whole):
            yield partial(review, whole)
            yield partial(advised_line, whole)
    yield from (partial(lesson, each) for each in LESSONS)
    yield from (
        company,
        between_turns,
        threats,
        workbench,
        workbench_refusals,
        exports,
        puzzles,
        with_a_pad,
        racing,
        time_trial,
        drill,
        menu,
        whos_here,
        cup,
        the_week,
        ladder,
        records,
    )
