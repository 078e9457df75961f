"""Compiles a project with and without ra2ise, and says what the plugin saves. The project's own
objects are left alone."""

import argparse
import json
import os
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from . import command_line
from .build_command import observe_build
from .builder import Builder
from .page import write_page
from .process import ToolError
from .sizes import Change, Pair, reports, total
from .summary import summary
from .units import Unit, find_units


def efforts(text: str) -> list[int]:
    return [int(number) for number in text.split(",")]


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, usage="%(prog)s [OPTION]... {INPUT... | -- BUILD-COMMAND...}",
        epilog="A build command, such as make, runs once in a copy of the current directory.")
    add = parser.add_argument
    add("inputs", nargs="*", type=Path, metavar="INPUT",
        help="a source file, a compile_commands.json, or a directory that holds one")
    command_line.add_build_options(parser)
    add("--only", type=command_line.pattern, default="", metavar="REGEX",
        help="take the paths that match")
    add("--every", type=command_line.positive, default=1, metavar="N", help="take every Nth file")
    add("--first", type=int, default=0, metavar="K", help="start at file K, counting from 0")
    add("--rows", type=int, default=5, metavar="N", help="list N files and functions (default: 5)")
    add("--report", action="store_true", help="summarise the plugin's report")
    add("--save-report", type=Path, metavar="FILE", help="write the plugin's report to FILE")
    add("--html", type=Path, metavar="FILE", help="write a page with every function's assembly")
    add("--efforts", type=efforts, default="0,1,2", metavar="LIST",
        help="the efforts on that page's curve (default: 0,1,2)")
    words = sys.argv[1:]
    split = words.index("--") if "--" in words else len(words)
    options = parser.parse_intermixed_args(words[:split])
    options.build_command = words[split + 1:]
    if bool(options.inputs) == bool(options.build_command):
        parser.error("give either inputs or a build command")
    return options


def compile_pairs(units: list[Unit], stock: Builder, ours: Builder,
                  jobs: int) -> tuple[list[Pair], int]:
    """Returns the units that compile on both sides, and how many fail only with the plugin."""
    root = os.path.commonpath([unit.path.parent for unit in units])
    pairs, failures = [], 0
    for unit, before, after in command_line.each(
            lambda unit: (unit, stock.compile(unit), ours.compile(unit)), units, jobs):
        if not before.process.ok:
            print(f"Skipped, as it fails without the plugin: {before.process.complaint()}",
                  file=sys.stderr)
        elif not after.process.ok:
            print(f"FAILED with the plugin: {after.process.complaint()}", file=sys.stderr)
            failures += 1
        else:
            pairs.append(Pair(os.path.relpath(unit.path, root), unit, before, after))
    return pairs, failures


def compile_all(units: list[Unit], stock: Builder, ours: Builder, jobs: int) -> list[Pair]:
    """The same, but any failure with the plugin is an error."""
    pairs, failures = compile_pairs(units, stock, ours, jobs)
    if failures:
        raise ToolError("some files fail with the plugin")
    return pairs


def effort_curve(pairs: list[Pair], ours: Builder, options: argparse.Namespace) -> list[Change]:
    curve = []
    for effort in options.efforts:
        builder = replace(ours, arguments=(*ours.arguments, f"effort={effort}"))
        points = []
        for pair, built in command_line.each(lambda pair: (pair, builder.compile(pair.unit)),
                                             pairs, options.jobs):
            if not built.process.ok:
                raise ToolError(built.process.complaint())
            points.append(Pair(pair.name, pair.unit, pair.stock, built))
        curve.append(total(f"effort {effort}", points))
    return curve


def measure_units(units: list[Unit], options: argparse.Namespace, stock: Builder,
                  ours: Builder) -> bool:
    units = [unit for unit in units if options.only.search(str(unit.path))]
    units = units[options.first::options.every]
    if not units:
        raise ToolError("found no file to compile")
    ours = replace(ours, wants_report=options.report or bool(options.save_report))
    pairs, failures = compile_pairs(units, stock, ours, options.jobs)
    if not pairs:
        raise ToolError("no file compiled on both sides")
    print(*summary(pairs, options.rows), sep="\n", flush=True)
    if options.save_report:
        options.save_report.write_text("".join(json.dumps(line) + "\n" for line in reports(pairs)))
    if options.html:
        write_page(options.html, pairs, options.cc, effort_curve(pairs, ours, options))
    if failures:
        print(f"FAILED with the plugin, and left out: {failures} files")
    return not failures


def measure(options: argparse.Namespace, stock: Builder, ours: Builder) -> bool:
    if options.inputs:
        return measure_units(find_units(options.inputs), options, stock, ours)
    with tempfile.TemporaryDirectory(prefix="ra2ise-") as scratch:
        units = observe_build(options.build_command, Path.cwd(), Path(scratch))
        return measure_units(units, options, stock, ours)


def main() -> None:
    command_line.main(parse_options(), measure)
