"""Which number each gamepad has, and how one is known again when it comes back."""

import re
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import NamedTuple

_LINUX_DEVICES = Path("/sys/class")


class PadIdentity(NamedTuple):
    """What a pad can be known by. What the system does not say is empty."""

    serial: str
    model: str
    port: str

    @classmethod
    def of(cls, serial: str, model: str, path: str) -> "PadIdentity":
        """From what SDL says. On Windows its path names a socket, or the light of an Xbox pad."""
        if path.startswith("/dev/"):  # Linux gives out these names in turn, and keeps the facts apart.
            facts = _linux_facts(PurePosixPath(path).name)
            serial, path = serial or facts.get("UNIQ", ""), facts.get("PHYS", "")
        # With Bluetooth, the serial is the pad's address, which is written in several ways.
        return cls(re.sub(r"\W", "", serial).lower(), model, path)

    def may_be(self, other: "PadIdentity") -> bool:
        """By its serial first, since a pad may be another model on a cable than by Bluetooth."""
        return self.serial == other.serial if self.serial and other.serial else self.model == other.model

    def differences(self, other: "PadIdentity") -> list[bool]:
        """The weightiest first."""
        return [own != others for own, others in zip(self, other, strict=True)]


class PadNumbers:
    """The numbers that are in use. A pad that comes back has its old one, if that is still free.

    Any other has the lowest free one, so that a spare can stand in for a pad that has died.
    """

    def __init__(self) -> None:
        self._taken: dict[int, PadIdentity] = {}
        self._gone: list[tuple[PadIdentity, int]] = []

    def take(self, identity: PadIdentity) -> int:
        taken = self._taken
        # If a spare has taken its number, it is new here.
        self._gone = [(was, number) for was, number in self._gone if was != identity or number not in taken]
        if free := [
            (was, number) for was, number in self._gone if identity.may_be(was) and number not in taken
        ]:
            likeliest = min(free, key=lambda each: (identity.differences(each[0]), each[1]))
            self._gone.remove(likeliest)
            number = likeliest[1]
        else:
            number = min(set(range(len(taken) + 1)) - taken.keys())
        taken[number] = identity
        return number

    def give_up(self, number: int) -> None:
        self._gone.append((self._taken.pop(number), number))


def _linux_facts(device: str) -> dict[str, str]:
    kind = "hidraw" if device.startswith("hidraw") else "input"
    with suppress(OSError):
        facts = (_LINUX_DEVICES / kind / device / "device" / "uevent").read_text("utf-8", "replace")
        return dict(re.findall(r'^(?:HID_)?(UNIQ|PHYS)="?([^"\n]*)', facts, re.MULTILINE))
    return {}
