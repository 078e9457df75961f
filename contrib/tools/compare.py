"""Builds and runs programs with ra2ise, beside stock GCC. Only differences count."""

import argparse
import random
import re
from collections import Counter
from pathlib import Path

from . import command_line, suites
from .builder import Builder
from .process import ToolError
from .trial import Verdict, judge

SUITES = {"workloads": suites.workloads, "gcc-tests": suites.gcc_tests}


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("suite", choices=SUITES)
    add("directory", type=Path, help="the corpus, or a directory of GCC's testsuite")
    command_line.add_build_options(parser)
    add("--only", type=re.compile, default="", metavar="REGEX", help="take the names that match")
    add("--slice", type=command_line.positive, metavar="N", help="take N programs at random")
    add("--seed", type=int, default=1, help="the seed of that choice (default: 1)")
    add("-v", "--verbose", action="store_true", help="list every program, and why it was skipped")
    return parser.parse_args()


def compare(options: argparse.Namespace, stock: Builder, ours: Builder) -> bool:
    trials = [trial for trial in SUITES[options.suite](options.directory)
              if options.only.search(trial.name)]
    if options.slice:
        trials = random.Random(options.seed).sample(trials, min(options.slice, len(trials)))
    if not trials:
        raise ToolError("found no program to try")
    counts: Counter[Verdict] = Counter()
    results = command_line.each(lambda trial: judge(trial, stock, ours), trials, options.jobs)
    for trial, (verdict, evidence) in zip(trials, results):
        counts[verdict] += 1
        if options.verbose or verdict is Verdict.FAIL:
            print(f"{verdict.name}: {trial.name}", *evidence.splitlines(), sep="\n    ", flush=True)
    print(", ".join(f"{counts[verdict]} {verdict.value}" for verdict in Verdict))
    return counts[Verdict.PASS] > 0 and not counts[Verdict.FAIL]


def main() -> None:
    command_line.main(parse_options(), compare)
