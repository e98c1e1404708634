"""The Elo ratings that best explain a ladder's results."""

import math
from collections.abc import Mapping

import numpy as np

from benchmarks.intervals import Z_95

FOOT = 1000  # The lowest rival's rating.
_ELO = 400 / math.log(10)
# What is supposed of the logarithm of a step before any game: it is near the others, and roughly this.
_SPREAD, _USUAL, _DOUBT = 0.35, math.log(100), 1.5
_ROUNDS, _STRIDE = 200, 0.5


def fitted(results: Mapping[tuple[int, int], tuple[int, int]], rungs: int) -> tuple[list[int], list[int]]:
    """Each rung's rating, and half the width of the 95% interval of its lead over the lowest.

    The results are by the lower rung and the higher: the higher's wins and its losses.
    It is Bradley and Terry's model, fitted by Fisher scoring.
    """
    steps = rungs - 1
    between = np.array([[low <= step < high for step in range(steps)] for low, high in results])
    won, lost = np.array(list(results.values()), float).T
    games, prior = won + lost, np.linalg.inv(_SPREAD**2 * np.eye(steps) + _DOUBT**2)
    logs = np.full(steps, _USUAL)
    for _ in range(_ROUNDS):
        slopes = between * np.exp(logs) / _ELO
        chances = 1 / (1 + np.exp(-slopes.sum(axis=1)))
        information = slopes.T * (games * chances * (1 - chances)) @ slopes + prior
        gradient = slopes.T @ (won - games * chances) - prior @ (logs - _USUAL)
        logs += _STRIDE * np.linalg.solve(information, gradient).clip(-1, 1)
    below = np.tri(rungs, steps, -1) * np.exp(logs)
    errors = Z_95 * np.sqrt(np.diag(below @ np.linalg.inv(information) @ below.T))
    return [round(FOOT + lead) for lead in below.sum(axis=1)], [round(error) for error in errors]
