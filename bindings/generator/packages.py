"""Usage: python3 -m generator.packages csharp|lua. Prints code that is made when a package is, and not committed."""
import sys

from . import csharp, lua
from .headers import read_interface

LANGUAGES = {"csharp": csharp.source, "lua": lua.source}

if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1] not in LANGUAGES:
        sys.exit(__doc__)
    sys.stdout.buffer.write(LANGUAGES[sys.argv[1]](read_interface()).encode())
