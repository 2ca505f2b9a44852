"""The templates, with the filters that they share."""

import jinja2

from srgen.render import cpp
from srgen.render.tree import BANNER
from srgen.resources import TEMPLATE_FOLDERS


def template_environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATE_FOLDERS),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        optimized=False,  # folding constants costs more than one rendering saves
    )
    environment.globals["banner"] = BANNER
    environment.filters |= {
        "items": dict.items,  # jinja's own is a generator, and a tenth of all rendering
        "cpp": cpp.value,
        "cpp_string": cpp.string,
        "cpp_strings": cpp.strings,
        "cpp_trait": cpp.trait,
        "version_number": lambda version: version[0] * 1000 + version[1],
    }
    return environment
