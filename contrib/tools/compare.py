"""Builds and runs programs with ra2ise, beside stock GCC. Only differences count."""

import argparse
import random
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Iterator

from . import command_line, csmith, dejagnu, flag_sets, reproducible, suites, trial
from .builder import Builder
from .process import ToolError
from .trial import Trial, Verdict

SUITES = """suites, and what DIRECTORY is for each:
  workloads     run the corpus's programs            the corpus
  dejagnu       GCC's tests, by their own drivers    a directory of GCC's testsuite
  gcc-tests     the same programs, with any flags    a directory of GCC's testsuite
  csmith        run --slice random programs          where to keep them
  files         compile each file                    holds a compile_commands.json
  reproducible  compile each file in several ways    holds a compile_commands.json"""
FINDERS = {"workloads": suites.workloads, "gcc-tests": suites.gcc_tests, "files": suites.files,
           "dejagnu": suites.gcc_tests, "reproducible": suites.files}


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, epilog=SUITES,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    add = parser.add_argument
    add("suite", choices=[*FINDERS, "csmith"])
    add("directory", type=Path, metavar="DIRECTORY")
    command_line.add_build_options(parser)
    add("--only", type=command_line.pattern, default="", metavar="REGEX",
        help="take the names that match")
    add("--slice", type=command_line.positive, metavar="N", help="take N programs at random")
    add("--vary", nargs="?", const="", metavar="TEXT",
        help="give each program random flags, from the sets that hold TEXT, and a random effort")
    add("--seed", type=int, default=1, help="the seed of these choices (default: 1)")
    add("-v", "--verbose", action="store_true", help="list every program, and why it was skipped")
    return parser.parse_args()


def choose_trials(options: argparse.Namespace, stock: Builder) -> list[Trial]:
    if options.suite == "csmith":
        found = csmith.programs(options.directory, options.seed, options.slice or 100, stock,
                                options.jobs)
    else:
        found = FINDERS[options.suite](options.directory)
    trials = [each for each in found if options.only.search(each.name)]
    if not trials:
        raise ToolError(f"found no program to try in {options.directory}")
    if options.slice and options.slice < len(trials):
        return random.Random(options.seed).sample(trials, options.slice)
    return trials


def vary(plain: Trial, target: str, options: argparse.Namespace) -> Trial:
    """Adds random flags. They depend on the name, so that --only repeats a failure."""
    rng = random.Random(f"{options.seed} {target} {plain.name}")
    return replace(plain, flag_set=flag_sets.draw_flags(target, rng, options.vary),
                   plugin_arguments=flag_sets.draw_arguments(rng))


def verdicts(options: argparse.Namespace, stock: Builder,
             ours: Builder) -> Iterator[tuple[Verdict, str]]:
    """Yields each verdict, with a title and any evidence below it."""
    trials = choose_trials(options, stock)
    if options.suite == "dejagnu":
        if options.vary is not None:
            raise ToolError("--vary does not apply to dejagnu: use gcc-tests")
        yield from dejagnu.judge(trials, stock, ours, options.jobs)
        return
    if options.vary is not None:
        trials = [vary(plain, trial.target_of(stock), options) for plain in trials]
    judge = reproducible.judge if options.suite == "reproducible" else trial.judge
    results = command_line.each(lambda each: judge(each, stock, ours), trials, options.jobs)
    for judged, (verdict, evidence) in zip(trials, results):
        title = " ".join([judged.name, *judged.flag_set.flags.split()])
        yield verdict, "\n    ".join([title, *evidence.splitlines()])


def compare(options: argparse.Namespace, stock: Builder, ours: Builder) -> bool:
    counts: Counter[Verdict] = Counter()
    for verdict, text in verdicts(options, stock, ours):
        counts[verdict] += 1
        if options.verbose or verdict is Verdict.FAIL:
            print(f"{verdict.name}: {text}", flush=True)
    print(", ".join(f"{counts[verdict]} {verdict.value}" for verdict in Verdict))
    return counts[Verdict.PASS] > 0 and not counts[Verdict.FAIL]


def main() -> None:
    command_line.main(parse_options(), compare)
