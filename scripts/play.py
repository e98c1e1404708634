"""Set up the environment if need be, and open the game. Any arguments go to the `knotdice` command."""

import sys

import environment

if __name__ == "__main__":
    sys.exit(environment.run("", "-m", "knotdice", *sys.argv[1:]))
