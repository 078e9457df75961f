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

# The column of spills. Some programs have none, so it is summed and not averaged.
SPILLS = 2

# GCC's comment on an instruction names a spill slot so.
SPILL = re.compile(r"^\t[a-z].*%sfp", re.MULTILINE)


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
        """Returns the instructions executed, and the accesses to the stack and to spill slots."""
        symbols = output_of(["nm", self.path])
        addresses = re.findall(r"^(\w+) t spill\.", symbols, re.MULTILINE)
        self.path.with_name("spills").write_text("\n".join(addresses))
        output = self.run(emulator, "-plugin", str(counter)).output
        return [float(number) for number in re.findall(r"counts: (\d+) (\d+) (\d+)", output)[-1]]


def build(trial: Trial, builder: Builder, path: Path) -> Program:
    """Links the program at PATH, with a symbol at each instruction that names a spill slot."""
    builder = replace(builder, flags=(*builder.flags, "-fverbose-asm", "-save-temps=obj"))
    sources = []
    for number, unit in enumerate(trial.units):
        built = builder.compile(unit)
        if not built.process.ok:
            raise ToolError(built.process.complaint())
        text = built.object.with_suffix(".s").read_text(encoding="latin-1")
        sources.append(path.with_name(f"{number}.s"))
        sources[-1].write_text(SPILL.sub(lambda line: f"spill.{line.start()}:{line[0]}", text),
                               encoding="latin-1")
    output_of([*builder.command(unit), *sources, "-static", "-lm", "-o", path])
    return Program(path, trial)


def measure(trial: Trial, stock: Builder, ours: Builder,
            counter: Path) -> list[tuple[float, float]]:
    """Returns each count and any native time, with stock GCC and with the plugin."""
    target = target_of(stock)
    sides = [build(trial, builder, counter.with_name(name))
             for name, builder in (("stock", stock), ("after", ours))]
    emulator = [EMULATORS[target]] if target in EMULATORS else []
    if len({side.run(*emulator).output for side in sides}) > 1:
        raise ToolError(f"{trial.name} prints something else than with stock GCC")
    before, after = (side.counts(ALL_EMULATORS[target], counter) for side in sides)
    if target not in EMULATORS:
        times = [[side.run().cpu_seconds for side in sides] for _ in range(REPEATS)]
        before.append(min(pair[0] for pair in times))
        after.append(min(pair[1] for pair in times))
    return list(zip(before, after))


def table(trials: list[Trial], levels: list[str], stock: Builder, ours: Builder,
          scratch: Path) -> Iterator[str]:
    def row(level: str, name: str, figures: list[float]) -> str:
        return f"{level:5} {name:16}" + "".join(f"{figure:14.3f}" for figure in figures)

    counter = scratch / "count-insns.so"
    output_of(["cc", "-O2", "-shared", "-fPIC", COUNTER, "-o", counter])
    titles = ["instructions", "stack traffic", "spills", "native time"]
    yield " " * 22 + "".join(f"{title:>14}" for title in titles)
    for level in levels:
        stock_at, ours_at = (replace(side, flags=(*side.flags, level)) for side in (stock, ours))
        rows, spills = [], [0.0, 0.0]
        for trial in trials:
            figures = measure(trial, stock_at, ours_at, counter)
            spills = [sum(both) for both in zip(spills, figures[SPILLS])]
            rows.append([new / old if old and new else 1.0 for old, new in figures])
            yield row(level, trial.name, rows[-1])
        means = [geometric_mean(column) for column in zip(*rows)]
        means[SPILLS] = spills[1] / max(spills[0], 1)
        yield row(level, "all", means)
