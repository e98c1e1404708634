"""Paint assets/textures/grounds. Each file is a finish's field above its border. Names pick some of them."""

import sys
from pathlib import Path

import numpy as np

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from grounds import crafts, papers
from grounds.easel import Easel
from make_textures import picture

from knotdice.stage.finishes import Finish
from knotdice.store.resources import ASSETS

PAINTERS = {
    Finish.TRAY: crafts.tray,
    Finish.BOX: crafts.box,
    Finish.FELT: crafts.felt,
    Finish.TRACK: crafts.track,
    Finish.LEAF: papers.leaf,
    Finish.PAGE: papers.page,
    Finish.SCRIPT: papers.script,
    Finish.COVER: papers.cover,
    Finish.FLAGSTONES: crafts.flagstones,
    Finish.PLINTH: crafts.plinth,
    Finish.WEAVE: crafts.weave,
    Finish.INLAY: crafts.inlay,
    Finish.MOSS: crafts.moss,
    Finish.MAP: papers.land_map,
    Finish.SCROLL: papers.scroll,
    Finish.ROLLER: papers.roller,
    Finish.CHART: papers.chart,
    Finish.TILES: crafts.tiles,
    Finish.MAT: crafts.mat,
}
_SPARE = 0.4  # Of the border's texture, on each side of what is used, for the smaller mipmaps.


def main() -> None:
    for finish in [Finish[name.upper()] for name in sys.argv[1:]] or list(Finish):
        easel = Easel(finish)
        field, border = PAINTERS[finish](easel)
        make = easel.make
        is_used = (easel.across > -make.rise - _SPARE) & (
            easel.across < make.border + make.rise + make.drop + _SPARE
        )
        border = np.where(is_used[..., None], border, border[is_used].mean(axis=0))  # It packs smaller so.
        path = ASSETS / "textures" / "grounds" / f"{finish.name.lower()}.jpg"
        picture(np.vstack([field, border])).save(path, quality=84, subsampling=0, optimize=True)


if __name__ == "__main__":
    main()
