"""The PC scan codes of the keys that layouts move about, each with what a US keyboard prints on it."""

_ROWS = ((2, "1234567890-="), (16, "qwertyuiop[]"), (30, "asdfghjkl;'`"), (43, "\\zxcvbnm,./"))
SCAN_CODES = {first + at: name for first, row in _ROWS for at, name in enumerate(row)}
