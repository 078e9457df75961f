"""The programs on which the plugin is compared with stock GCC."""

import re
import shlex
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from .trial import Trial
from .units import Unit, find_units

OPTIONS = re.compile(r'\{ *dg-(?:additional-)?options +"([^"]*)" *\}')
ACTION = re.compile(r"\{ *dg-do +(\w+)")
TEST_FLAGS = ("-w", "-Os", "-fno-pie")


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
