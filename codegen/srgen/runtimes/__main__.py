"""`python -m srgen.runtimes ENTRY LIBRARY PARTS FLAG...` stands in for one of the binaries.

ENTRY is the library's function that does that binary's work. PARTS names modules of this package,
between commas, and the `install(host)` of each adds what only Python can do.
"""

import sys
from importlib import import_module

from srgen.errors import SrgenError
from srgen.harness.run import BAD_SETUP
from srgen.runtimes.host import Host

entry, library, parts, *flags = sys.argv[1:]
host = Host(library, flags)
try:
    for part in parts.split(","):
        import_module(f"{__package__}.{part}").install(host)
except SrgenError as error:
    print(error, file=sys.stderr)
    sys.exit(BAD_SETUP)
sys.exit(host.enter(entry))
