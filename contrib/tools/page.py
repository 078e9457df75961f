"""A measurement as one self-contained HTML page."""

import json
import re
from dataclasses import asdict
from pathlib import Path

from .builder import Built
from .process import output_of
from .sizes import Change, Pair
from .summary import facts

TEMPLATE = Path(__file__).with_name("page.html")
FUNCTION = re.compile(r"^[0-9a-f]+ <([^\n]*)>:\n(.*?)\n$", re.MULTILINE | re.DOTALL)


def disassemble(built: Built, objdump: str) -> dict[str, str]:
    return dict(FUNCTION.findall(output_of([objdump, "-dr", built.object]) + "\n"))


def function_rows(pair: Pair, compiler: str) -> list[dict[str, object]]:
    objdump = output_of([compiler, "-print-prog-name=objdump"]).strip()
    before, after = disassemble(pair.stock, objdump), disassemble(pair.ours, objdump)
    return [{**asdict(change), "file": pair.name, "before": before.get(change.name, ""),
             "after": after.get(change.name, "")} for change in pair.functions()]


def write_page(path: Path, pairs: list[Pair], compiler: str | None, curve: list[Change]) -> None:
    """CURVE holds the total at each effort."""
    data = {"facts": list(facts(pairs)),
            "curve": [asdict(point) for point in curve],
            "functions": [row for pair in pairs
                          for row in function_rows(pair, compiler or pair.unit.compiler)]}
    # Without "<", no name can end the script element that holds the data.
    text = json.dumps(data).replace("<", "\\u003c")
    path.write_text(TEMPLATE.read_text(encoding="utf-8").replace("@DATA@", text), encoding="utf-8")
