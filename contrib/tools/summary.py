"""A measurement as text."""

import os
from collections import Counter, defaultdict
from dataclasses import replace
from typing import Any, Iterator

from .sizes import Change, Pair, data_growth, reports, total


def share(part: int, whole: int) -> str:
    return f"{part} of {whole} ({100 * part / max(whole, 1):.1f}%)"


def table(title: str, changes: list[Change]) -> Iterator[str]:
    if changes:
        yield f"{'stock':>9} {'ra2ise':>9} {'saved':>7} {'change':>8}  {title}"
        for row in changes:
            yield f"{row.stock:9} {row.ours:9} {row.saved:7} {row.percent:+7.2f}%  {row.name}"
        yield ""


def programs(pairs: list[Pair]) -> list[Change]:
    by_directory = defaultdict(list)
    for pair in pairs:
        by_directory[pair.unit.directory].append(pair)
    root = os.path.commonpath(list(by_directory))
    return [total(os.path.relpath(directory, root), members)
            for directory, members in by_directory.items()]


def all_functions(pairs: list[Pair]) -> list[Change]:
    return [replace(change, name=f"{change.name} in {pair.name}")
            for pair in pairs for change in pair.functions()]


def report_facts(lines: list[dict[str, Any]]) -> Iterator[str]:
    allocated = [line for line in lines if line["status"] == "allocated"]
    yield f"Allocated by the plugin: {share(len(allocated), len(lines))}"
    for reason, count in Counter(line["reason"] for line in lines
                                 if line["status"] == "gcc").most_common():
        yield f"Left to GCC: {count}, {reason}"
    repaired = [line["function"] for line in allocated if line.get("repairs")]
    examples = f", such as {', '.join(repaired[:5])}" if repaired else ""
    yield f"Repaired by LRA or reload: {share(len(repaired), len(allocated))}{examples}"
    bounded = [line for line in allocated if "lower_bound" in line]
    if bounded:
        proven = sum(bool(line.get("optimal")) for line in bounded)
        gap = sum(line["cost"] - line["lower_bound"] for line in bounded)
        yield f"Proven optimal in the model: {share(proven, len(allocated))}"
        yield f"Left to gain by the bound: at most {gap:.0f} bytes in {len(bounded)} functions"


def facts(pairs: list[Pair]) -> Iterator[str]:
    """Yields the figures for the whole measurement, a sentence each."""
    whole, functions = total("", pairs), all_functions(pairs)
    yield (f"Size: {whole.stock} -> {whole.ours} bytes ({whole.percent:+.2f}%) in {len(pairs)} "
           f"files, counting {data_growth(pairs)} bytes more data")
    yield f"Functions smaller: {share(sum(row.saved > 0 for row in functions), len(functions))}"
    yield f"Functions larger: {share(sum(row.saved < 0 for row in functions), len(functions))}"
    stock = sum(pair.stock.process.cpu_seconds for pair in pairs)
    ours = sum(pair.ours.process.cpu_seconds for pair in pairs)
    cached = any(pair.stock.cached or pair.ours.cached for pair in pairs)
    yield (f"CPU time: {stock:.2f} -> {ours:.2f} s ({ours / stock:.2f} times"
           f"{', some from the cache' if cached else ''})")
    if lines := reports(pairs):
        yield from report_facts(lines)


def summary(pairs: list[Pair], rows: int) -> Iterator[str]:
    """Yields the lines to print. No list of files or functions is longer than ROWS."""
    def by_saving(changes: list[Change]) -> list[Change]:
        return sorted(changes, key=lambda change: -change.saved)

    functions = by_saving(all_functions(pairs))
    yield from table("functions that shrank most",
                     [row for row in functions if row.saved > 0][:rows])
    yield from table("functions that grew most",
                     [row for row in reversed(functions) if row.saved < 0][:rows])
    yield from table("files that shrank most",
                     by_saving([total(pair.name, [pair]) for pair in pairs])[:rows])
    if len(by_program := programs(pairs)) > 1:
        yield from table("directories", by_program)
    yield from facts(pairs)
