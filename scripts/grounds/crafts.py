"""What is joined, woven and laid: trays, boards, cloth, stone and moss."""

import numpy as np
from PIL import ImageDraw

from grounds.easel import Easel, mixed, shaded
from knotdice.stage.space import Array

_OAK = ((0.36, 0.19, 0.07), (0.74, 0.5, 0.23))
_WALNUT = ((0.14, 0.07, 0.035), (0.36, 0.2, 0.1))
_MAPLE = ((0.68, 0.5, 0.28), (0.86, 0.7, 0.45))


def tray(easel: Easel) -> tuple[Array, Array]:
    return easel.felt(), easel.wood(*_OAK)


def box(easel: Easel) -> tuple[Array, Array]:
    card = shaded((0.07, 0.17, 0.13), 1 + 0.05 * easel.noise(30))
    sides = easel.plait(card, easel.make.border + 0.07, 0.5, (0.8, 0.62, 0.22), (0.1, 0.08, 0.03))
    return easel.felt() * 0.4, mixed(sides, (0.72, 0.56, 0.22), easel.band(0.02, easel.make.border - 0.02))


def felt(easel: Easel) -> tuple[Array, Array]:
    stitches = easel.band(0.06, 0.09) * easel.within(easel.from_lines(easel.x, 0.25), 0.08)
    return easel.felt() * 0.72, mixed(easel.felt(), (0.3, 0.3, 0.3), stitches)


def track(easel: Easel) -> tuple[Array, Array]:
    return easel.wood(*_MAPLE), easel.wood(*_WALNUT)


def inlay(easel: Easel) -> tuple[Array, Array]:
    """Parquet, laid across the cells so that it is not taken for them."""
    one_way, other = (easel.x + easel.y) / 2, (easel.x - easel.y) / 2 + 4
    columns, rows = np.floor(one_way), np.floor(other)
    light = easel.wood((0.36, 0.19, 0.08), (0.55, 0.33, 0.14)).transpose(1, 0, 2)
    squares = mixed(easel.wood((0.3, 0.15, 0.06), (0.49, 0.27, 0.11)), light, (columns + rows) % 2)
    joints = np.minimum(easel.from_lines(one_way, 1), easel.from_lines(other, 1))
    border = mixed(easel.wood(*_WALNUT), easel.wood(*_MAPLE), easel.band(0, 0.04) + easel.band(0.31, 0.34))
    border = easel.plait(border, 0.05, 0.25, easel.wood(*_MAPLE), (0.1, 0.05, 0.02))
    return mixed(squares, _MAPLE[0], 0.5 * easel.within(joints, 0.008)), border


def weave(easel: Easel) -> tuple[Array, Array]:
    """A twill, with the same stripes in warp and weft."""
    threads = 12
    sett = np.repeat(
        [
            (0.36, 0.13, 0.24),
            (0.16, 0.15, 0.3),
            (0.7, 0.58, 0.36),
            (0.16, 0.15, 0.3),
            (0.36, 0.13, 0.24),
            (0.52, 0.2, 0.2),
        ],
        [9, 4, 1, 4, 4, 2],
        axis=0,
    )
    warp, weft = (easel.x * threads).astype(int), (easel.y * threads).astype(int)
    warp_is_over = (warp + weft) % 4 < 2
    roundness = np.where(
        warp_is_over, np.sin(easel.x * threads % 1 * np.pi), np.sin(easel.y * threads % 1 * np.pi)
    )
    cloth = mixed(sett[weft % len(sett)], sett[warp % len(sett)], warp_is_over * 1.0)
    cloth = shaded(cloth, 0.62 + 0.5 * roundness + 0.06 * easel.noise(30) + 0.03 * easel.noise(6, 0.3))
    lashing = easel.within(easel.from_lines(easel.x + 0.12 * easel.across, 0.5), 0.02)
    return cloth, mixed(easel.wood(*_OAK), (0.74, 0.66, 0.5), lashing)


def _greenery(easel: Easel, dark: tuple[float, float, float], light: tuple[float, float, float]) -> Array:
    tufts = easel.clouds(2.5, 4, 0.85)
    growth = mixed(dark, light, 0.5 + 0.17 * easel.clouds(0.5) + 0.13 * tufts)
    return shaded(growth, 1 + 0.13 * (np.roll(tufts, -2, axis=1) - tufts))


def moss(easel: Easel) -> tuple[Array, Array]:
    """Olive and brown, so that green dice stand out on it."""
    earth = shaded((0.22, 0.15, 0.08), 1 + 0.16 * easel.clouds(5, 3, 0.9))
    floor = mixed(
        earth, _greenery(easel, (0.17, 0.19, 0.05), (0.5, 0.5, 0.15)), 1.1 + 0.9 * easel.clouds(0.4, 6, 0.7)
    )
    for colour in ((0.55, 0.3, 0.08), (0.42, 0.17, 0.06), (0.66, 0.5, 0.16)):
        fallen = easel.luck.uniform((0, 0, 0, 0.14), (easel.span, easel.span, 7, 0.24), (16, 4))

        def leaves(
            pen: ImageDraw.ImageDraw, left: float, top: float, scale: float, fallen: Array = fallen
        ) -> None:
            along = np.linspace(-1, 1, 28)
            edge = along + 0.42j * (1 - along**2) * (1 + 0.3 * np.sin(along * 13))
            for x, y, turn, size in fallen:
                outline = (np.append(edge, edge[::-1].conj()) * np.exp(1j * turn) * size + x + 1j * y) * scale
                points = [(left + each.real, top + each.imag) for each in outline]
                pen.polygon(points, 255)
                pen.line([points[0], points[len(edge)]], 150, 2)

        cover = easel.drawn(leaves)
        floor = shaded(floor, 1 - 0.5 * np.roll(cover, (1, 3), axis=(0, 1)))
        floor = mixed(floor, shaded(colour, 1 + 0.1 * easel.noise(9)), cover)
    bark = mixed(
        (0.1, 0.07, 0.04), (0.42, 0.32, 0.22), 0.5 + 0.25 * easel.noise(13, 1.2) + 0.1 * easel.noise(25)
    )
    return floor, mixed(bark, floor, easel.clouds(1) - 0.6)


def flagstones(easel: Easel) -> tuple[Array, Array]:
    """Courses of worn slabs, with the garth's grass round them."""
    x, y = easel.x + 0.006 * easel.clouds(2), easel.y + 0.006 * easel.clouds(2)
    course = np.floor(y / 1.6) % 5
    x = x + course * 0.83 + 0.3 * np.sin(np.pi * x / 4 + course * 2)
    joints = np.minimum(easel.from_lines(x, 2), easel.from_lines(y, 1.6))
    slabs = mixed(
        (0.5, 0.48, 0.44), (0.58, 0.51, 0.41), 0.5 + 0.35 * easel.by_cell(np.floor(x / 2) % 4, course)
    )
    slabs = shaded(
        easel.stone(slabs),
        1 + 0.05 * easel.by_cell(np.floor(x / 2) % 4, course) - 0.25 * np.exp(-joints / 0.05),
    )
    grass = _greenery(easel, (0.14, 0.18, 0.05), (0.38, 0.44, 0.14))
    kerb = shaded(easel.stone((0.62, 0.58, 0.5)), 1 - 0.6 * easel.within(easel.from_lines(easel.x, 1), 0.014))
    border = mixed(kerb, grass, easel.band(0.3, easel.make.border - 0.25))
    return mixed(slabs, grass * 0.7, easel.within(joints, 0.02)), border


def plinth(easel: Easel) -> tuple[Array, Array]:
    return easel.stone((0.27, 0.26, 0.25)), easel.stone((0.66, 0.61, 0.52))


def tiles(easel: Easel) -> tuple[Array, Array]:
    """Eight-pointed stars, and the crosses between them."""
    x, y = easel.from_lines(easel.x, 2), easel.from_lines(easel.y, 2)
    star = np.minimum(np.maximum(x, y), (x + y) / 2**0.5)
    glaze = (
        1
        + 0.03 * easel.by_cell(np.round(easel.x / 2) % 4, np.round(easel.y / 2) % 4)
        + 0.02 * easel.clouds(1.5)
    )
    floor = mixed((0.56, 0.38, 0.25), (0.64, 0.51, 0.35), easel.within(star, 0.707))
    floor = mixed(floor, (0.36, 0.44, 0.47), easel.within(star, 0.24) - easel.within(star, 0.13))
    floor = mixed(shaded(floor, glaze), (0.3, 0.24, 0.17), 0.45 * easel.within(np.abs(star - 0.707), 0.014))
    diamonds = easel.within(easel.from_lines(easel.x, 0.5) + np.abs(easel.across - 0.27), 0.2)
    border = mixed(easel.stone((0.74, 0.66, 0.5)), (0.11, 0.23, 0.44), easel.band(0.04, 0.5) - diamonds)
    return floor, border


def mat(easel: Easel) -> tuple[Array, Array]:
    """A cutting mat, ruled a die to the square, with the scars of old cuts."""
    ink, edge_x, edge_y = (0.86, 0.9, 0.9), easel.x - 0.5, easel.y - 0.5
    rubber = shaded((0.33, 0.43, 0.52), 1 + 0.014 * easel.noise(34) + 0.012 * easel.clouds(0.5))
    cuts = easel.luck.uniform(0, 1, (46, 4))

    def scars(pen: ImageDraw.ImageDraw, left: float, top: float, scale: float) -> None:
        for x, y, turn, length in cuts:
            start = complex(left + x * easel.span * scale, top + y * easel.span * scale)
            end = start + np.exp(2j * np.pi * turn) * (0.4 + 2 * length) * scale
            pen.line([(start.real, start.imag), (end.real, end.imag)], 255, 2)

    def ruled(every: float, weight: float) -> Array:
        return easel.within(
            np.minimum(easel.from_lines(edge_x, every), easel.from_lines(edge_y, every)), weight
        )

    slants = np.minimum(easel.from_lines(edge_x + edge_y, 8), easel.from_lines(edge_x - edge_y, 8))
    lines = np.maximum.reduce(
        [
            0.07 * ruled(0.25, 0.005),
            0.42 * ruled(1, 0.011),
            0.6 * ruled(4, 0.018),
            0.2 * easel.within(slants, 0.011),
        ]
    )
    ticks = sum(
        easel.within(easel.from_lines(easel.x, every), 0.009) * easel.band(0, length)
        for every, length in ((0.1, 0.11), (0.5, 0.19), (1, 0.29))
    )
    border = mixed(rubber * 0.72, (0.95, 0.8, 0.4), 0.8 * (ticks + easel.band(0, 0.025)))
    return mixed(rubber, ink, lines + 0.06 * easel.drawn(scars)), border
