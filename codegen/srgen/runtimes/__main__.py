"""`python -m srgen.runtimes PART MODULE FLAG...` stands in for the test binary.

PART names a module of this package, whose `install(host)` adds what only Python can do.
"""

import sys
from importlib import import_module

from srgen.runtimes.host import Host

part, module, *flags = sys.argv[1:]
host = Host(module)
import_module(f"{__package__}.{part}").install(host)
sys.exit(host.run_tests(flags))
