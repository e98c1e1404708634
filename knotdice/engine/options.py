"""A game's options. Records and the command line write a chosen one as `NAME[=VALUE]`."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from knotdice.core.messages import Text, msg


@dataclass(frozen=True, slots=True)
class Option:
    """An option that is on or off."""

    name: str
    label: Text
    help: Text = ""
    goes_with: "Option | None" = None  # Set-up ticks it, or clears it, along with that one.

    def variants(self, players: int) -> list["Variant"]:
        """Each way in which it can be chosen."""
        return [Variant(self)]

    def listed(self, players: int) -> list[str]:
        """Those ways, as a message on a wrong one gives them."""
        return list(map(str, self.variants(players)))

    @property
    def usage(self) -> str:
        return self.name


@dataclass(frozen=True, slots=True, kw_only=True)
class NumberOption(Option):
    """An option that sets a number to another than the usual."""

    numbers: tuple[int, ...]

    def variants(self, players: int) -> list["Variant"]:
        return [Variant(self, number) for number in self.numbers]

    @property
    def usage(self) -> str:
        return f"{self.name}={'|'.join(map(str, self.numbers))}"


@dataclass(frozen=True, slots=True)
class SeatOption(Option):
    """An option that any of the seats can take."""

    def variants(self, players: int) -> list["Variant"]:
        return [Variant(self, seat=seat) for seat in range(players)]

    @property
    def usage(self) -> str:
        return f"{self.name}=SEAT"


@dataclass(frozen=True, slots=True, kw_only=True)
class SeatNumberOption(Option):
    """An option that gives any of the seats a number, in tenths. Set-up works it out, and offers no list."""

    tenths: range
    placeholder: str

    def variants(self, players: int) -> list["Variant"]:
        return [Variant(self, number, seat) for seat in range(players) for number in self.tenths]

    def listed(self, players: int) -> list[str]:
        return [f"{self.usage} ({self.tenths[0] / 10:g}-{self.tenths[-1] / 10:g})"]

    @property
    def usage(self) -> str:
        return f"{self.name}=SEAT:{self.placeholder}"


class Variant(NamedTuple):
    """An option as it is chosen."""

    option: Option
    number: int | None = None
    seat: int | None = None

    def __str__(self) -> str:
        if self.seat is not None and self.number is not None:
            return f"{self.option.name}={self.seat + 1}:{self.number / 10:g}"
        value = self.number if self.seat is None else self.seat + 1
        return self.option.name if value is None else f"{self.option.name}={value}"


def written(variants: Iterable[Variant]) -> list[str]:
    return sorted(map(str, variants))


TWO_SETS = NumberOption("sets", msg("Two sets"), msg("Play with 36 dice instead of 18."), numbers=(2,))
