"""The programs on which the plugin is compared with stock GCC."""

import random
import re
import shlex
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from .process import ToolError, run
from .trial import Trial
from .units import Unit, find_units

OPTIONS = re.compile(r'\{ *dg-(?:additional-)?options +"([^"]*)" *\}')
ACTION = re.compile(r"\{ *dg-do +(\w+)")
TEST_FLAGS = ("-w", "-Os", "-fno-pie")

# Small arrays keep the run short.
CSMITH = ["csmith", "--no-argc", "--max-array-len-per-dim", "4"]
CSMITH_SHAPES = ["--no-volatiles", "--no-pointers", "--no-packed-struct", "--no-bitfields",
                 "--no-longlong", "--no-arrays", "--no-jumps"]


def workloads(corpus: Path) -> list[Trial]:
    """Returns a trial for each program of the corpus that setup-corpus laid out."""
    trials = []
    for directory, members in groupby(find_units([corpus]), lambda unit: unit.directory):
        units = list(members)
        units.append(replace(units[0], file="workload.c"))
        trials.append(Trial(directory.name, tuple(units), compares_output=True,
                            arguments=(str(directory),)))
    return trials


def files(database: Path) -> list[Trial]:
    """Returns a trial for each file of a compilation database, which is only compiled."""
    return [Trial(f"{unit.directory.name}/{unit.file}", (unit,), runs=False)
            for unit in find_units([database])]


def gcc_tests(directory: Path) -> list[Trial]:
    """Returns a trial for each test in one directory of GCC's testsuite. Of the dg- directives,
    only the action and unconditional options are read: a test that does not suit the target
    fails with stock GCC too."""
    trials = []
    for path in sorted(directory.resolve().glob("*.[cC]")):
        text = path.read_text(errors="replace")
        flags = [flag for options in OPTIONS.findall(text) for flag in shlex.split(options)]
        action = ACTION.search(text)
        runs = action[1] == "run" if action else "execute" in path.parts
        unit = Unit(path.parent, path.name, flags=(*TEST_FLAGS, *flags))
        trials.append(Trial(path.name, (unit,), runs))
    return trials


def random_program(directory: Path, seed: int) -> Trial:
    """Returns a trial for Csmith's program number SEED, which is kept in DIRECTORY."""
    directory.mkdir(parents=True, exist_ok=True)
    flags = (*TEST_FLAGS, "-ffreestanding", "-fbuiltin", "-I/usr/include/csmith")
    unit = Unit(directory.resolve(), f"csmith-{seed}.c", flags=flags)
    if not unit.path.exists():
        shapes = random.Random(seed).sample(CSMITH_SHAPES, seed % 3)
        made = run([*CSMITH, *shapes, "--seed", str(seed)], directory)
        if not made.ok:
            raise ToolError(made.complaint())
        # With external variables, GCC cannot fold most of the program away.
        unit.path.write_text(re.sub(r"^static ", "", made.output, flags=re.MULTILINE))
    return Trial(unit.file, (unit,), compares_output=True, cpu_limit=1)
