"""Synthesise assets/sounds. Each sound is a few damped partials, and the knocks come in several takes."""

import sys
import wave
from collections.abc import Iterable
from pathlib import Path

import numpy as np

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from knotdice.stage.space import Array
from knotdice.store.resources import ASSETS

RATE = 32_000
_luck = np.random.default_rng(7)


def ring(seconds: float, partials: Iterable[tuple[float, float, float]], delay: float = 0.0) -> Array:
    """Each partial is a frequency, a loudness, and the seconds in which it fades to about a third."""
    t = np.maximum(np.arange(round(seconds * RATE)) / RATE - delay, 0)
    tones = [
        loudness * np.sin(2 * np.pi * hertz * t) * np.exp(-t / fade) for hertz, loudness, fade in partials
    ]
    return np.asarray(np.sum(tones, axis=0) * np.minimum(t / 0.0006, 1))


def strike(seconds: float, partials: Iterable[tuple[float, float, float]], grit: float) -> Array:
    """Something hard hits something else: a burst of noise, and partials that are never quite the same."""
    varied = [
        (hertz * _luck.uniform(0.9, 1.1), loudness * _luck.uniform(0.7, 1.2), fade)
        for hertz, loudness, fade in partials
    ]
    body = ring(seconds, varied)
    return np.asarray(
        body + grit * _luck.normal(size=len(body)) * np.exp(-np.arange(len(body)) / RATE / 0.002)
    )


def bells(seconds: float, notes: Iterable[tuple[float, float]], fade: float) -> Array:
    overtones = ((1, 1.0), (2.01, 0.35), (3.02, 0.12), (4.2, 0.05))
    strokes = [
        ring(seconds, [(hertz * ratio, loudness, fade / ratio) for ratio, loudness in overtones], delay)
        for hertz, delay in notes
    ]
    return np.asarray(np.sum(strokes, axis=0))


def rustle(seconds: float) -> Array:
    """A leaf of vellum is lifted, and settles."""
    t = np.linspace(0, 1, round(seconds * RATE))
    hiss = np.convolve(np.diff(_luck.normal(size=len(t) + 1)), np.hanning(14), "same")
    return np.asarray(
        hiss * (np.exp(-(((t - 0.22) / 0.12) ** 2)) + 0.6 * np.exp(-(((t - 0.78) / 0.08) ** 2)))
    )


def write(name: str, samples: Array, peak: float) -> None:
    samples = samples * np.minimum(1, np.linspace(8, 0, len(samples)))
    with wave.open(str(ASSETS / "sounds" / f"{name}.wav"), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes((samples / np.abs(samples).max() * peak * 32767).astype("<i2").tobytes())


def main() -> None:
    die_on_wood = (
        (190, 0.5, 0.022),
        (430, 0.6, 0.016),
        (980, 0.7, 0.01),
        (2300, 0.8, 0.006),
        (3900, 0.5, 0.004),
    )
    for take in range(6):
        write(f"knock-{take}", strike(0.12, die_on_wood, 0.5), 0.8)
    for take in range(3):
        write(
            f"place-{take}",
            strike(0.08, ((320, 0.4, 0.012), (2800, 1.0, 0.005), (5200, 0.6, 0.003)), 0.3),
            0.6,
        )
        write(f"tick-{take}", strike(0.04, ((1500, 1.0, 0.004), (3100, 0.4, 0.003)), 0.05), 0.3)
    write("chime", bells(1.8, ((587.3, 0), (740.0, 0.11), (880.0, 0.22), (1174.7, 0.36)), 0.45), 0.55)
    write("close", bells(1.3, ((440.0, 0), (349.2, 0.2), (293.7, 0.42)), 0.3), 0.4)
    write("call", bells(1.0, ((880.0, 0), (1318.5, 0.0), (1174.7, 0.13), (1760.0, 0.13)), 0.22), 0.75)
    write("count", bells(0.3, ((659.3, 0),), 0.08), 0.4)
    write("refuse", bells(0.3, ((196.0, 0), (174.6, 0.09)), 0.05), 0.4)
    die_on_die = ((2500, 0.6, 0.005), (4100, 1.0, 0.004), (6300, 0.7, 0.0025), (8900, 0.3, 0.0015))
    die_on_rim = ((340, 0.5, 0.02), (760, 1.0, 0.014), (1450, 0.7, 0.009), (2900, 0.4, 0.004))
    for take in range(3):
        write(f"clack-{take}", strike(0.05, die_on_die, 0.4), 0.7)
        write(f"rim-{take}", strike(0.1, die_on_rim, 0.3), 0.7)
    write("leaf", rustle(0.9), 0.22)
    write("turn", bells(0.55, ((523.3, 0), (784.0, 0.09)), 0.11), 0.35)
    write("warning", bells(0.5, ((392.0, 0), (466.2, 0.08), (554.4, 0.16), (659.3, 0.24)), 0.07), 0.5)


if __name__ == "__main__":
    main()
