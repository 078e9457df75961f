"""How fast the programs of a corpus run, with and without the plugin."""

import re
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import geometric_mean
from typing import Iterator

from .builder import Builder
from .process import Finished, ToolError, output_of, run
from .trial import EMULATORS, Trial, target_of

COUNTER = Path(__file__).parent / "count-insns.c"
ALL_EMULATORS = {**EMULATORS, "i386": "qemu-i386", "x86_64": "qemu-x86_64"}

# A native time is the least of this many runs.
REPEATS = 25


@dataclass(frozen=True)
class Program:
    """One side's build of a workload."""

    path: Path
    trial: Trial

    def run(self, *prefix: str) -> Finished:
        finished = run([*prefix, self.path, *self.trial.arguments], self.path.parent)
        if not finished.ok:
            raise ToolError(finished.complaint())
        return finished

    def counts(self, emulator: str, counter: Path) -> list[float]:
        """Returns the instructions executed and the accesses to the stack."""
        output = self.run(emulator, "-plugin", str(counter)).output
        return [float(number) for number in re.findall(r"counts: (\d+) (\d+)", output)[-1]]


def build(trial: Trial, builder: Builder, path: Path) -> Program:
    objects = []
    for unit in trial.units:
        built = builder.compile(unit)
        if not built.process.ok:
            raise ToolError(built.process.complaint())
        objects.append(built.object)
    output_of([*builder.command(unit), *objects, "-static", "-lm", "-o", path])
    return Program(path, trial)


def ratios(trial: Trial, stock: Builder, ours: Builder, counter: Path) -> list[float]:
    """Returns the plugin's instructions, stack accesses and any native time, over stock GCC's."""
    target = target_of(stock)
    sides = [build(trial, builder, counter.with_name(name))
             for name, builder in (("stock", stock), ("after", ours))]
    before, after = (side.counts(ALL_EMULATORS[target], counter) for side in sides)
    if target not in EMULATORS:
        times = [[side.run().cpu_seconds for side in sides] for _ in range(REPEATS)]
        before.append(min(pair[0] for pair in times))
        after.append(min(pair[1] for pair in times))
    return [new / old for old, new in zip(before, after)]


def table(trials: list[Trial], levels: list[str], stock: Builder, ours: Builder,
          scratch: Path) -> Iterator[str]:
    def row(level: str, name: str, figures: list[float]) -> str:
        return f"{level:5} {name:16}" + "".join(f"{figure:14.3f}" for figure in figures)

    counter = scratch / "count-insns.so"
    output_of(["cc", "-O2", "-shared", "-fPIC", COUNTER, "-o", counter])
    yield f"{'':22}{'instructions':>14}{'stack traffic':>14}{'native time':>14}"
    for level in levels:
        stock_at, ours_at = (replace(side, flags=(*side.flags, level)) for side in (stock, ours))
        rows = []
        for trial in trials:
            rows.append(ratios(trial, stock_at, ours_at, counter))
            yield row(level, trial.name, rows[-1])
        yield row(level, "geometric mean", [geometric_mean(column) for column in zip(*rows)])
