"""An unofficial desktop edition of Knot Dice.

The supported interface is the `knotdice` command. In Python, only `__version__` and `cli.main` are public.
"""

__version__ = "0.3.0"
