"""For local search: the loops of a closed knot, and the neighbourhoods (patches) of it to lay afresh."""

from collections.abc import Callable, Sequence

from knotdice.solver.problem import Problem, is_settled, next_port


def loops_in(problem: Problem, answer: Sequence[int]) -> list[list[int]]:
    """The dice along each, from the shortest loop. Strand ends are numbered as in `Propagator`."""
    die_of, opening, meets = problem.die_of, problem.opening, problem.meets
    seen, loops = bytearray(2 * len(meets)), []
    for end in range(len(seen)):
        dice = []
        while not seen[end]:
            port = next_port(end >> 1, 1 if end & 1 else -1)
            across = 2 * port + (~end & 1)
            seen[end] = seen[across] = 1
            dice.append(die := die_of[port])
            end = 2 * meets[port] + (across & 1) if opening[port] >> answer[die] & 1 else across ^ 1
        if dice:
            loops.append(dice)
    return sorted(loops, key=len)


def patch(problem: Problem, seeds: Sequence[int], size: int, random: Callable[[], float]) -> set[int]:
    """About so many dice that are free to change, spreading out from each of these."""
    edge, seen, chosen = list(seeds), set(seeds), set[int]()
    while edge and len(chosen) < size:
        die = edge.pop(int(random() ** 2 * len(edge)))
        if not is_settled(problem.places[die].allowed):
            chosen.add(die)
        for link in problem.links[die]:
            if link.other not in seen:
                seen.add(link.other)
                edge.append(link.other)
    return chosen | {twin for die in chosen for _, twin, _ in problem.twins.get(die, ())}
