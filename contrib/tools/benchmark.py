"""Measures ra2ise's compile time, and its code's run time and debug information, beside stock
GCC's."""

import argparse
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Iterator

from . import command_line, extremes, run_time, suites
from .builder import Builder
from .coverage import coverage
from .measure import compile_all, efforts
from .process import run
from .sizes import time_ratio, total
from .units import Unit, find_units

PARTS = ["efforts", "loading", "extremes", "run-time", "debug-info"]
LOADINGS = 40


def by_effort(options: argparse.Namespace, stock: Builder, ours: Builder,
              _scratch: Path) -> Iterator[str]:
    units = find_units([options.corpus])[::options.every]
    rows = []
    for effort in options.efforts:
        builder = replace(ours, arguments=(*ours.arguments, f"effort={effort}"))
        pairs = compile_all(units, stock, builder, options.jobs)
        rows.append((total(str(effort), pairs), time_ratio(pairs)))
    yield f"effort  CPU time     size  keeps, of effort {options.efforts[-1]}'s saving"
    for size, time in rows:
        kept = size.saved / max(rows[-1][0].saved, 1)
        yield f"{size.name:>6} {time:8.2f}x {size.percent:+7.2f}% {kept:6.0%}"


def loading(_options: argparse.Namespace, stock: Builder, ours: Builder,
            scratch: Path) -> Iterator[str]:
    unit = Unit(scratch, "empty.c", flags=("-Os", "-S"))
    unit.path.write_text("")
    before, after = (min(run([*side.command(unit), unit.file], scratch).cpu_seconds
                         for _ in range(LOADINGS)) for side in (stock, ours))
    yield f"Loading the plugin adds {1000 * (after - before):.1f} ms to an empty file."


def at_extremes(options: argparse.Namespace, stock: Builder, ours: Builder,
                scratch: Path) -> Iterator[str]:
    yield "shape   stock's time  CPU time   memory     size"
    for name, source in extremes.shapes(options.scale).items():
        if not options.only.search(name):
            continue
        unit = Unit(scratch, f"{name}.c", flags=("-Os", "-fno-pie"))
        unit.path.write_text(source)
        for pair in compile_all([unit], stock, ours, 1):
            before, after = pair.stock.process, pair.ours.process
            yield (f"{name:7} {before.cpu_seconds:10.1f} s {time_ratio([pair]):8.2f}x "
                   f"{after.peak_kilobytes / before.peak_kilobytes:7.2f}x "
                   f"{total(name, [pair]).percent:+7.2f}%")


def running(options: argparse.Namespace, stock: Builder, ours: Builder,
            scratch: Path) -> Iterator[str]:
    levels = [f"-{level}" for level in options.levels.split(",")]
    trials = [each for each in suites.workloads(options.corpus) if options.only.search(each.name)]
    return run_time.table(trials, levels, stock, ours, scratch)


def debugging(options: argparse.Namespace, stock: Builder, ours: Builder,
              scratch: Path) -> Iterator[str]:
    units = find_units([options.corpus])[::options.every]
    stock, ours = (replace(side, flags=(*side.flags, "-g")) for side in (stock, ours))
    pairs = compile_all(units, stock, ours, options.jobs)
    linker = stock.command(units[0])
    before = coverage(linker, (pair.stock.object for pair in pairs), scratch)
    after = coverage(linker, (pair.ours.object for pair in pairs), scratch)
    yield f"Variables are covered for {after:.1f}% of their scopes, and {before:.1f}% by stock GCC."


def benchmark(options: argparse.Namespace, stock: Builder, ours: Builder) -> bool:
    with tempfile.TemporaryDirectory(prefix="ra2ise-") as scratch:
        for name, part in zip(PARTS, (by_effort, loading, at_extremes, running, debugging)):
            if name in (options.part or PARTS):
                for line in part(options, stock, ours, Path(scratch)):
                    print(line, flush=True)
                print()
    return True


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("corpus", type=Path, metavar="CORPUS",
        help="what setup-corpus laid out; any compile_commands.json serves for the efforts")
    command_line.add_build_options(parser)
    add("--part", choices=PARTS, action="append", help="measure only this; may be repeated")
    add("--efforts", type=efforts, default="0,1,2,3", metavar="LIST")
    add("--every", type=command_line.positive, default=1, metavar="N",
        help="take every Nth file for the efforts and the debug information")
    add("--only", type=command_line.pattern, default="", metavar="REGEX",
        help="take the shapes and the workloads whose names match")
    add("--scale", type=command_line.positive, default=1, metavar="N",
        help="make the long function N times 20,000 instructions")
    add("--levels", default="Os,Oz,O2", metavar="LIST", help="where to measure run time")
    command_line.main(parser.parse_args(), benchmark)
