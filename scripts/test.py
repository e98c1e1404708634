"""Set up the environment if need be, and run the tests. Any arguments go to pytest."""

import sys

import environment

if __name__ == "__main__":
    sys.exit(environment.run("test", "-m", "pytest", "-q", *sys.argv[1:], folder=environment.ROOT))
