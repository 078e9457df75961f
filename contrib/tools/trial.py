"""Building and running one program on both sides, and judging the difference."""

import shlex
import tempfile
from dataclasses import dataclass
from enum import Enum
from functools import cache
from pathlib import Path

from .builder import Builder
from .process import Finished, output_of, run
from .units import Unit

RUN_SECONDS = 10


class Verdict(Enum):
    PASS = "passed"
    FAIL = "failed"
    SKIP = "skipped because stock GCC fails too"


@dataclass(frozen=True)
class Trial:
    """A program that exits with 0 when it is right."""

    name: str
    units: tuple[Unit, ...]
    runs: bool = True
    compares_output: bool = False
    arguments: tuple[str, ...] = ()


@cache
def emulator(compiler: str) -> list[str]:
    """Returns the words that go before a program from COMPILER to run it on this machine."""
    machine = output_of([compiler, "-dumpmachine"]).strip()
    qemu = {"m68k": "qemu-m68k", "powerpc": "qemu-ppc"}.get(machine.partition("-")[0])
    return [qemu] if qemu else []


def attempt(trial: Trial, builder: Builder) -> Finished:
    """Returns the first step of TRIAL that fails, or else its last."""
    objects = []
    for unit in trial.units:
        built = builder.compile(unit)
        if not built.process.ok:
            return built.process
        objects.append(built.object)
    if not trial.runs:
        return built.process
    with tempfile.TemporaryDirectory(prefix="ra2ise-") as scratch:
        command, program = builder.command(unit), Path(scratch) / "program"
        linked = run([*command, *objects, "-static", "-lm", "-o", program], unit.directory)
        if not linked.ok:
            return linked
        ran = run([*emulator(command[0]), program, *trial.arguments], Path(scratch), RUN_SECONDS)
        sources = [unit.file for unit in trial.units]
        recipe = f"in {unit.directory}, the program from {shlex.join(command + sources)}"
        return Finished(recipe, ran.status, ran.output, ran.cpu_seconds)


def judge(trial: Trial, stock: Builder, ours: Builder) -> tuple[Verdict, str]:
    """Returns the verdict and its evidence. Stock GCC runs only when the verdict depends on it."""
    after = attempt(trial, ours)
    if after.ok and not trial.compares_output:
        return Verdict.PASS, ""
    before = attempt(trial, stock)
    if not before.ok:
        return Verdict.SKIP, before.complaint()
    if not after.ok:
        return Verdict.FAIL, after.complaint()
    if before.output != after.output:
        return Verdict.FAIL, f"{after.command}\nprints something else than with stock GCC"
    return Verdict.PASS, ""
