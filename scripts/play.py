"""Set up the environment if need be, and open the game. Any arguments go to the `knotdice` command."""

import os
import sys

sys.path.insert(0, os.path.dirname(os.path.realpath(__file__)))  # PYTHONSAFEPATH leaves it out.

import launcher  # noqa: F401  # It turns away an old Python, which could not even read the next.

# isort: split
import environment

if __name__ == "__main__":
    # With no -P, modules in the working directory would come before the game's.
    sys.exit(environment.run("", "-P", "-m", "knotdice", *sys.argv[1:]))
