"""Compiles files with ra2ise, and holds the size that its tables give for each instruction and
function against the bytes that the assembler makes of it."""

import argparse
import re
import tempfile
from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path

from . import command_line
from .builder import Builder
from .process import ToolError, output_of, run
from .sizes import read_sizes
from .units import Unit, find_units

ANNOTATION = re.compile(r" ?\S+ ra2ise (insn|branch|function) (\d+) (.*)")
INSTRUCTION = re.compile(r"\t[a-z]")
MARK = re.compile(r"^ *\d+: ([0-9a-f]+) .* (ra2ise_(?:start|end)_\d+)$", re.MULTILINE)
KINDS = {"insn": "Instructions", "branch": "Branches", "function": "Functions"}


@dataclass(frozen=True)
class Claim:
    """What the tables say of an insn or a function, and what the assembler made of it."""

    kind: str
    name: str
    table: int
    text: str
    real: int = 0


def mark(assembly: str) -> tuple[str, list[Claim]]:
    """Returns ASSEMBLY with labels around each annotated insn, and the claims in their order."""
    lines: list[str] = []
    claims: list[Claim] = []
    pending: list[int] = []  # The lines of the instructions since the last annotation.
    for line in assembly.splitlines():
        if annotation := ANNOTATION.fullmatch(line):
            kind, table, name = annotation.groups()
            text = "; ".join(" ".join(lines[index].split()) for index in pending)
            if pending and kind != "function":
                lines[pending[0]] = f"ra2ise_start_{len(claims)}:{lines[pending[0]]}"
                lines.append(f"ra2ise_end_{len(claims)}:")
            claims.append(Claim(kind, name, int(table), text))
            pending = []
        elif line.strip(" #") == "NO_APP":  # A basic asm has no annotation.
            pending = []
        elif INSTRUCTION.match(line):
            pending.append(len(lines))
        lines.append(line)
    return "\n".join(lines) + "\n", claims


def check_unit(unit: Unit, builder: Builder) -> list[Claim]:
    with tempfile.TemporaryDirectory(dir=builder.store) as folder:
        assembly, result = Path(folder, "unit.s"), Path(folder, "unit.o")

        def compile_to(output: Path, *words: str | Path) -> None:
            process = run([*builder.command(unit), *words, "-o", output], unit.directory)
            if not process.ok:
                raise ToolError(process.complaint())

        compile_to(assembly, "-S", unit.file)
        marked, claims = mark(assembly.read_text(encoding="latin-1"))
        assembly.write_text(marked, encoding="latin-1")
        compile_to(result, "-c", assembly)
        listing = output_of(["readelf", "--wide", "--symbols", result])
        marks = {name: int(address, 16) for address, name in MARK.findall(listing)}
        functions = read_sizes(result).functions

    checked = []
    for index, claim in enumerate(claims):
        if claim.kind != "function":
            real = marks.get(f"ra2ise_end_{index}", 0) - marks.get(f"ra2ise_start_{index}", 0)
            checked.append(replace(claim, real=real))
        elif claim.name in functions:  # Otherwise its bytes are listed under an alias.
            real = functions[claim.name] + functions.get(f"{claim.name}.cold", 0)
            checked.append(replace(claim, real=real, text=unit.path.name))
    return checked


def report(kind: str, claims: list[Claim], rows: int) -> float:
    """Prints how the claims of one kind fared, and returns the percentage that were right."""
    claims = [claim for claim in claims if claim.kind == kind]
    wrong = defaultdict(list)
    for claim in claims:
        if claim.table != claim.real:
            wrong[claim.name, claim.table - claim.real].append(claim)
    right = len(claims) - sum(map(len, wrong.values()))
    percent = 100 * right / len(claims) if claims else 100.0
    error = sum(abs(claim.table - claim.real) for claim in claims)
    print(f"{KINDS[kind]}: {right} of {len(claims)} exact ({percent:.2f}%), "
          f"{error} of {sum(claim.real for claim in claims)} bytes off")
    for group in sorted(wrong.values(), key=len, reverse=True)[:rows]:
        first = group[0]
        print(f"  {len(group):5} {first.name}: table {first.table}, real {first.real}:", first.text)
    return percent


def check(options: argparse.Namespace, _stock: Builder, ours: Builder) -> bool:
    units = [unit for unit in find_units(options.inputs) if options.only.search(str(unit.path))]
    builder = replace(ours, arguments=(*ours.arguments, "annotate-sizes"))
    claims = [claim for claims in command_line.each(lambda unit: check_unit(unit, builder),
                                                    units, options.jobs) for claim in claims]
    if not claims:
        raise ToolError("found no function that the plugin annotates")
    percents = {kind: report(kind, claims, options.rows) for kind in KINDS}
    required: float = options.require
    return percents["insn"] >= required


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("inputs", nargs="+", type=Path, metavar="INPUT",
        help="a source file, a compile_commands.json, or a directory that holds one")
    command_line.add_build_options(parser)
    add("--only", type=command_line.pattern, default="", metavar="REGEX",
        help="take the paths that match")
    add("--rows", type=int, default=5, metavar="N", help="list N kinds of error (default: 5)")
    add("--require", type=float, default=99.5, metavar="PERCENT",
        help="fail unless this share of instructions, branches aside, is exact (default: 99.5)")
    command_line.main(parser.parse_args(), check)
