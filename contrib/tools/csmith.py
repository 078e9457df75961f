"""Random programs from Csmith, each with the checksum that stock GCC's build of it prints."""

import random
import re
from dataclasses import replace
from pathlib import Path

from . import command_line
from .builder import Builder
from .process import ToolError, run
from .suites import TEST_FLAGS
from .trial import Attempt, Stage, Trial, target_of
from .units import Unit

FLAGS = (*TEST_FLAGS, "-ffreestanding", "-fbuiltin", "-I/usr/include/csmith")

# Small arrays keep the run short.
CSMITH = ["csmith", "--no-argc", "--max-array-len-per-dim", "4"]
SHAPES = ["--no-volatiles", "--no-pointers", "--no-packed-struct", "--no-bitfields",
          "--no-longlong", "--no-arrays", "--no-jumps"]

# Most functions and the deepest nesting of blocks. The last is Csmith's own default.
SIZES = [(3, 3), (4, 3), (5, 3), (6, 3), (2, 4), (3, 4), (4, 4), (2, 5), (8, 2), (10, 5)]


def generate(path: Path, seed: int) -> None:
    rng = random.Random(seed)
    functions, depth = rng.choice(SIZES)
    made = run([*CSMITH, *rng.sample(SHAPES, seed % 3), "--max-funcs", str(functions),
                "--max-block-depth", str(depth), "--seed", str(seed)], path.parent)
    if not made.ok:
        raise ToolError(made.complaint())
    # With external variables, GCC cannot fold most of the program away.
    path.write_text(re.sub(r"^static ", "", made.output, flags=re.MULTILINE))


def program(directory: Path, seed: int, stock: Builder) -> Trial:
    """Returns program number SEED. Its known output is empty if it runs too long."""
    unit = Unit(directory, f"csmith-{seed}.c", flags=FLAGS)
    # The profiler and the sanitizers print lines that depend on the size of the code.
    trial = Trial(unit.file, (unit,), compares_output=True, answer="checksum", cpu_limit=1)
    record = unit.path.with_suffix(".out")
    if not record.exists():
        generate(unit.path, seed)
        attempt = Attempt(trial, stock, target_of(stock))
        if attempt.stage < Stage.LINKED:
            raise ToolError(attempt.process.complaint())
        record.write_text(attempt.process.output if attempt.stage == Stage.SUCCEEDED else "")
    return replace(trial, known_output=record.read_text())


def programs(directory: Path, first: int, count: int, stock: Builder, jobs: int) -> list[Trial]:
    """Returns the COUNT programs from number FIRST on that end. They are kept in DIRECTORY."""
    directory.mkdir(parents=True, exist_ok=True)
    found: list[Trial] = []
    while missing := count - len(found):
        made = command_line.each(lambda seed: program(directory.resolve(), seed, stock),
                                 range(first, first + missing), jobs)
        found += [trial for trial in made if trial.known_output]
        first += missing
    return found
