"""Set up the environment if need be, and make dist/knotdice, which runs with no Python installed.

The app is for the system that this runs on. An argument names another folder to make it in.
"""

import os
import sys

sys.path.insert(0, os.path.dirname(os.path.realpath(__file__)))  # PYTHONSAFEPATH leaves it out.

import launcher  # noqa: F401  # It turns away an old Python, which could not even read the next.

# isort: split
import environment

if __name__ == "__main__":
    sys.exit(environment.run("package", str(environment.ROOT / "scripts" / "freeze.py"), *sys.argv[1:]))
