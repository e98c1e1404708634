"""Set up the environment if need be, and run the tests. Any arguments go to pytest."""

import os
import sys

sys.path.insert(0, os.path.dirname(os.path.realpath(__file__)))  # PYTHONSAFEPATH leaves it out.

import launcher  # noqa: F401  # It turns away an old Python, which could not even read the next.

# isort: split
import environment

if __name__ == "__main__":
    side_by_side = ["--numprocesses", "auto", "--maxprocesses", "4"]
    arguments = side_by_side + sys.argv[1:]  # Python 2.7 must be able to read this file.
    sys.exit(environment.run("test", "-m", "pytest", "-q", *arguments, folder=environment.ROOT))
