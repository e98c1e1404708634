"""What `environment.py` needs to check and repair `.venv`.

Importing this turns away a Python that is too old, so any Python must be able to read this file, even 2.7.
"""

import sys

OLDEST = (3, 11)
# The newest Python that has every wheel on an Intel Mac, as well as on the other machines.
SAFEST = "3.13"

if sys.platform == "win32":
    _SOURCE, _COMMAND = "for x64 from python.org (it runs on ARM too)", "py -V:"
elif sys.platform == "darwin":
    _SOURCE, _COMMAND = "from python.org", "python"
else:
    _SOURCE, _COMMAND = "from your system's packages, pyenv or conda-forge", "python"
_SCRIPT = '"' + sys.argv[0] + '"' if " " in sys.argv[0] else sys.argv[0]
USE_SAFEST = (
    "Install Python " + SAFEST + " " + _SOURCE + ", and run:\n    " + _COMMAND + SAFEST + " " + _SCRIPT
)

if sys.version_info < OLDEST:
    sys.exit(
        "Knot Dice needs Python 3.11 or later, and this is " + sys.version.split()[0] + ".\n" + USE_SAFEST
    )
