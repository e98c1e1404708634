"""The size of a picture, as it is typed, and the limit on that of a model."""

import re

from knotdice.core.errors import KnotDiceError
from knotdice.core.messages import msg
from knotdice.core.nouns import dice
from knotdice.core.words import quoted

SMALLEST, LARGEST = 16, 10_000
_MOST_MODELLED = 400


def read_size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"\s*([0-9]{1,6})\s*[xX×*, ]\s*([0-9]{1,6})\s*", text)
    if not found or not all(SMALLEST <= int(side) <= LARGEST for side in found.groups()):
        raise KnotDiceError(
            msg(
                "{text} is not WIDTHxHEIGHT, each from {least} to {most}",
                text=quoted(text),
                least=SMALLEST,
                most=LARGEST,
            )
        )
    return (int(found[1]), int(found[2]))


def check_modelable(count: int) -> None:
    if count > _MOST_MODELLED:
        raise KnotDiceError(
            msg("A model holds up to {most}, and this has {has}", most=dice(_MOST_MODELLED), has=dice(count))
        )
