"""Says how close to optimal ra2ise's allocations are proven to be."""

import argparse
import json
import sys
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Callable, Iterator

from . import command_line
from .builder import Builder
from .measure import compile_all, efforts
from .plot import Point, plot
from .process import ToolError
from .sizes import reports, time_ratio, total
from .units import find_units

SIZE_BANDS = [("1-20", 20), ("21-50", 50), ("51-150", 150), ("151-500", 500),
              ("over 500", sys.maxsize)]


@dataclass(frozen=True)
class Function:
    """A report's line on a function that the plugin allocated for size."""

    insns: int
    size: int
    gap: int  # What the lower bound leaves to be won.
    above_glpk: int | None
    agrees: bool
    misprediction: int | None


def functions(line: dict[str, Any]) -> list[Function]:
    """Costs under the speed metric are not bytes, so those functions are left out."""
    if line["status"] != "allocated" or line["metric"] != "size":
        return []
    cost, bound, size = int(line["cost"]), int(line["lower_bound"]), int(line["bytes"])
    optimum, predicted = line.get("ilp_optimum"), line.get("predicted_bytes")
    return [Function(int(line["insns"]), size, cost - bound,
                     None if optimum is None else cost - optimum,
                     optimum is None or bound <= optimum <= cost,
                     None if predicted is None else abs(predicted - size))]


def read_report(path: Path) -> Iterator[Function]:
    for number, text in enumerate(path.read_bytes().splitlines(), 1):
        try:
            yield from functions(json.loads(text))
        except (ValueError, KeyError, TypeError) as error:
            raise ToolError(f"{path}:{number}: not a line of a report: {error!r}") from error


def percent(part: int, whole: int, digits: int = 1) -> str:
    return f"{100 * part / whole:.{digits}f}%" if whole else "-"


def row(name: str, group: list[Function]) -> list[str]:
    def share(test: Callable[[Function], bool], among: list[Function]) -> str:
        return percent(sum(map(test, among)), len(among))

    gap = sum(each.gap for each in group)
    closed = [each for each in group if each.above_glpk is not None]
    predicted = [each for each in group if each.misprediction is not None]
    return [name, str(len(group)),
            share(lambda each: each.gap == 0, group),
            share(lambda each: each.gap * 100 <= each.size, group),
            share(lambda each: each.gap * 20 <= each.size, group),
            str(gap), percent(gap, sum(each.size for each in group), 2),
            percent(len(closed), len(group)),
            share(lambda each: each.above_glpk == 0, closed),
            share(lambda each: (each.misprediction or 0) * 50 <= each.size, predicted)]


def print_table(found: list[Function]) -> bool:
    """Prints a Markdown table, and returns whether GLPK agreed throughout."""
    if not found:
        raise ToolError("the plugin allocated no function for size")
    bands: dict[str, list[Function]] = {name: [] for name, _ in SIZE_BANDS}
    for each in found:
        bands[next(name for name, most in SIZE_BANDS if each.insns <= most)].append(each)
    rows = [["Instructions", "Functions", "Proven", "Within 1%", "Within 5%", "Gap, bytes",
             "Gap, of code", "GLPK closed", "At its optimum", "Predicted to 2%"]]
    rows += [row(name, group) for name, group in [*bands.items(), ("all", found)] if group]
    widths = [len(title) for title in rows[0]]
    rows.insert(1, ["-" * (width - 1) + ":" for width in widths])
    for cells in rows:
        print("|", " | ".join(map(str.rjust, cells, widths)), "|")
    disagreements = sum(not each.agrees for each in found)
    print(f"\nDisagreements with GLPK: {disagreements}", flush=True)
    return disagreements == 0


def table(options: argparse.Namespace, _stock: Builder, _ours: Builder) -> bool:
    return print_table([each for path in options.reports for each in read_report(path)])


def curve(options: argparse.Namespace, stock: Builder, ours: Builder) -> bool:
    units = find_units(options.inputs)[::options.every]
    points, agreed = [], True
    for effort in options.efforts:
        builder = replace(ours, arguments=(*ours.arguments, f"effort={effort}"), wants_report=True)
        pairs = compile_all(units, stock, builder, options.jobs) if units else []
        if not pairs:
            raise ToolError("no file compiled")
        found = [each for line in reports(pairs) for each in functions(line)]
        size = total("", pairs)
        time = time_ratio(pairs)
        floor = replace(size, ours=size.ours - sum(each.gap for each in found))
        points.append(Point(f"effort {effort}", time, size.percent, floor.percent))
        print(f"\nEffort {effort}: {size.ours} bytes ({size.percent:+.2f}%) in {time:.1f} times "
              "the CPU time\n")
        agreed &= print_table(found)
    if options.plot:
        options.plot.write_text(plot(points), encoding="utf-8")
    return agreed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    sub = commands.add_parser("table", help="tabulate the reports of any build")
    sub.add_argument("reports", nargs="+", type=Path, metavar="REPORT")
    sub.set_defaults(command=table, cache=None, cc=None, flags=[], plugin_flags=[], plugin="none",
                     arg=[])

    sub = commands.add_parser("curve", help="compile at each effort, tabulate and plot")
    sub.add_argument("inputs", nargs="+", type=Path, metavar="INPUT",
                     help="a source file, a compile_commands.json, or a directory that holds one")
    command_line.add_build_options(sub)
    sub.add_argument("--every", type=command_line.positive, default=1, metavar="N",
                     help="take every Nth file")
    sub.add_argument("--efforts", type=efforts, default="0,1,2,3", metavar="LIST")
    sub.add_argument("--plot", type=Path, metavar="FILE",
                     help="write size and bound against compile time as SVG")
    sub.set_defaults(command=curve)

    options = parser.parse_args()
    command_line.main(options, options.command)
