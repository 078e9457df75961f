"""How much of their scopes variables have a location for, by the debug information."""

import json
from pathlib import Path
from typing import Iterable

from .process import output_of

SCOPE = "sum_all_local_vars(#bytes in parent scope)", "sum_all_params(#bytes in parent scope)"
COVERED = [key.replace(")", " covered by DW_AT_location)") for key in SCOPE]


def coverage(compiler: list[str], objects: Iterable[Path], scratch: Path) -> float:
    """Returns the mean share over OBJECTS, in percent. Each is linked alone, since llvm-dwarfdump
    does not know every target's relocations."""
    shares = []
    for path in objects:
        output_of([*compiler, "-static", "-nostdlib", "-Wl,--unresolved-symbols=ignore-all,-e0",
                   path, "-o", scratch / "linked"])
        text = output_of(["llvm-dwarfdump", "--statistics", scratch / "linked"])
        figures = json.loads(text[text.index("{"):])
        if scope := sum(figures[key] for key in SCOPE):
            shares.append(100 * sum(figures[key] for key in COVERED) / scope)
    return float(sum(shares) / len(shares))
