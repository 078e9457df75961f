"""Building and running one program on both sides, and judging the difference."""

import shlex
import tempfile
from dataclasses import dataclass, replace
from enum import Enum, IntEnum
from functools import cache
from pathlib import Path

from .builder import Builder
from .flag_sets import FlagSet
from .process import Finished, output_of, run
from .units import Unit

TARGET_MACROS = {"__x86_64__": "x86_64", "__i386__": "i386", "__m68k__": "m68k",
                 "__powerpc__": "rs6000"}
EMULATORS = {"m68k": "qemu-m68k", "rs6000": "qemu-ppc"}
BARE_LIBRARY = Unit(Path(__file__).parent, "bare.c")


class Verdict(Enum):
    PASS = "passed"
    FAIL = "failed"
    SKIP = "skipped because stock GCC fails too"


class Stage(IntEnum):
    """How far an attempt got."""

    CRASHED = 0
    REJECTED = 1
    COMPILED = 2
    LINKED = 3
    SUCCEEDED = 4


@dataclass(frozen=True)
class Trial:
    """A program that exits with 0 when it is right. If it prints KNOWN_OUTPUT, which stock GCC's
    build has printed before, stock GCC is not asked again."""

    name: str
    units: tuple[Unit, ...]
    runs: bool = True
    compares_output: bool = False
    answer: str = ""  # Only the lines of output that hold this count.
    known_output: str | None = None
    arguments: tuple[str, ...] = ()
    cpu_limit: int = 10
    flag_set: FlagSet = FlagSet()
    plugin_arguments: tuple[str, ...] = ()

    def adapt(self, builder: Builder) -> Builder:
        """Returns BUILDER with this trial's flags and plugin arguments."""
        return replace(builder, flags=(*self.flag_set.flags.split(), *builder.flags),
                       arguments=(*self.plugin_arguments, *builder.arguments))


@cache
def target_of(stock: Builder) -> str:
    command = stock.command(Unit(Path(), ""))
    macros = output_of([*command, "-E", "-dM", "-xc", "/dev/null"]).split()
    return next(target for macro, target in TARGET_MACROS.items() if macro in macros)


class Attempt:
    """One side's try at a trial. PROCESS is the step that failed, or else the last."""

    def __init__(self, trial: Trial, builder: Builder, target: str) -> None:
        self.trial = trial
        self.target = target
        self.builder = trial.adapt(builder)
        self.stock = replace(self.builder, plugin=None)
        with tempfile.TemporaryDirectory(prefix="ra2ise-") as scratch:
            self.program = Path(scratch) / "program"
            if "-fprofile-use" in self.builder.flags:
                self._train()
            self.stage, self.process = self._build_and_run()

    def _train(self) -> None:
        """Replaces -fprofile-use with the profile from a run of the stock program."""
        flags = tuple(flag for flag in self.builder.flags if flag != "-fprofile-use")
        unit = self.trial.units[0]
        command = [*replace(self.stock, flags=flags).command(unit), "-fprofile-generate"]
        if self._link(command, [unit.file]).ok:
            self._run()
        profiles = (f"-fprofile-use={path}" for path in self.program.parent.glob("*.gcda"))
        self.builder = replace(self.builder, flags=(*flags, *profiles))

    def _build_and_run(self) -> tuple[Stage, Finished]:
        objects = []
        for unit in self.trial.units:
            built = self.builder.compile(unit)
            if not built.process.ok:
                crashed = "internal compiler error" in built.process.output
                return Stage.CRASHED if crashed else Stage.REJECTED, built.process
            objects.append(str(built.object))
        command = self.builder.command(unit)
        if not self.trial.runs or "-m16" in command:
            return Stage.SUCCEEDED, built.process
        linked = self._link(command, objects)
        if not linked.ok:
            return Stage.COMPILED, linked
        ran = self._run()
        sources = [unit.file for unit in self.trial.units]
        kind = "bare program" if self.trial.flag_set.bare else "program"
        recipe = f"in {unit.directory}, the {kind} from {shlex.join(command + sources)}"
        return Stage.SUCCEEDED if ran.ok else Stage.LINKED, replace(ran, command=recipe)

    def _link(self, command: list[str], inputs: list[str]) -> Finished:
        unit = self.trial.units[0]
        if self.trial.flag_set.bare:
            flags = (*self.stock.flags, "-O1", "-ffreestanding", "-fno-pic")
            library = replace(self.stock, flags=flags).compile(BARE_LIBRARY)
            libraries = ["-static", "-nostdlib", str(library.object)]
            # x86's flags change how libgcc is called too.
            libraries += ["-lgcc"] if self.target in EMULATORS else []
        else:
            libraries = ["-static" if self.target in EMULATORS else "-no-pie", "-lm"]
            libraries += ["-lstdc++", "-lpthread"] if unit.file.endswith(".C") else []
        return run([*command, *inputs, *libraries, "-o", self.program], unit.directory)

    def _run(self) -> Finished:
        emulator = [EMULATORS[self.target]] if self.target in EMULATORS else []
        model = ["-cpu", self.trial.flag_set.cpu] if self.trial.flag_set.cpu else []
        # The plugin's side gets longer, so that a program near the limit is no difference.
        limit = self.trial.cpu_limit * (4 if self.builder.plugin else 1)
        ran = run([*emulator, *model, self.program, *self.trial.arguments], self.program.parent,
                  limit)
        answers = [line for line in ran.output.splitlines(True) if self.trial.answer in line]
        return replace(ran, output="".join(answers)) if ran.ok else ran


def judge(trial: Trial, stock: Builder, ours: Builder) -> tuple[Verdict, str]:
    """Returns the verdict and its evidence. A side runs only when the verdict depends on it."""
    target = target_of(stock)
    after = Attempt(trial, ours, target)
    if after.stage == Stage.SUCCEEDED and (not trial.compares_output
                                           or after.process.output == trial.known_output):
        return Verdict.PASS, ""
    before = Attempt(trial, stock, target)
    if after.stage < before.stage:
        return Verdict.FAIL, after.process.complaint()
    if before.stage != Stage.SUCCEEDED:
        return Verdict.SKIP, before.process.complaint()
    if trial.compares_output and before.process.output != after.process.output:
        return Verdict.FAIL, f"{after.process.command}\nprints something else than with stock GCC"
    return Verdict.PASS, ""
