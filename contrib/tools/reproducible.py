"""Checking that the plugin's output depends on its input alone."""

import shutil
import tempfile
from pathlib import Path

from .builder import Builder
from .process import run
from .trial import Trial, Verdict

# What goes before the compiler, and what after it.
CIRCUMSTANCES: dict[str, tuple[list[str], list[str]]] = {
    "another directory": ([], []),
    "fixed addresses and a dirty heap": (["env", "MALLOC_PERTURB_=165", "setarch", "-R"], []),
    "frequent garbage collection": ([], ["--param=ggc-min-heapsize=0", "--param=ggc-min-expand=5"]),
    "a host that has only SSE2": ([], ["-wrapper", "qemu-x86_64,-cpu,qemu64"]),
}


def judge(trial: Trial, stock: Builder, ours: Builder) -> tuple[Verdict, str]:
    """Compares the assembly of TRIAL's one unit under each circumstance."""
    unit, = trial.units
    command = [*trial.adapt(ours).command(unit), "-S", unit.file, "-o", "-"]
    usual = run(command, unit.directory)
    if not usual.ok:
        stock_fails = not trial.adapt(stock).compile(unit).process.ok
        return Verdict.SKIP if stock_fails else Verdict.FAIL, usual.complaint()
    with tempfile.TemporaryDirectory(prefix="ra2ise-") as scratch:
        copy = shutil.copytree(unit.directory, Path(scratch) / "copy")
        for name, (before, after) in CIRCUMSTANCES.items():
            other = run([*before, *command, *after], copy)
            if other.output != usual.output:
                return Verdict.FAIL, f"{usual.command}\ndiffers in {name}:\n{other.command}"
    return Verdict.PASS, ""
