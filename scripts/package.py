"""Set up the environment if need be, and make dist/knotdice, which runs with no Python installed.

The app is for the system that this runs on. An argument names another folder to make it in.
"""

import sys

import environment

if __name__ == "__main__":
    sys.exit(environment.run("package", str(environment.ROOT / "scripts" / "freeze.py"), *sys.argv[1:]))
