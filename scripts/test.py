"""Set up the environment if need be, and run the tests. Any arguments go to pytest."""

import sys

import environment

if __name__ == "__main__":
    side_by_side = ("--numprocesses", "auto", "--maxprocesses", "4")
    sys.exit(
        environment.run("test", "-m", "pytest", "-q", *side_by_side, *sys.argv[1:], folder=environment.ROOT)
    )
