"""GCC's testsuite under its own DejaGnu drivers, which obey every dg- directive."""

import re
import shlex
import tempfile
from pathlib import Path
from typing import Iterator

from . import command_line
from .builder import Builder
from .process import ToolError, output_of, run
from .trial import EMULATORS, Trial, Verdict, target_of
from .units import Unit

# The tool and the script that run each directory.
DRIVERS = {"execute": ("gcc", "execute.exp"), "compile": ("gcc", "compile.exp"),
           "torture": ("gcc", "dg-torture.exp"), "eh": ("g++", "dg.exp")}
RESULT = re.compile(r"^(PASS|XFAIL|FAIL|XPASS|UNRESOLVED|ERROR): (.*)$", re.MULTILINE)

# Each start of DejaGnu probes the compiler anew.
FILES_PER_RUN = 250


def settings(builder: Builder, scratch: Path) -> str:
    """Returns a site.exp for BUILDER's compiler, at the last optimisation level among its flags."""
    compiler, *flags = builder.command(Unit(Path(), ""))
    level = ["-Os", *(flag for flag in flags if flag.startswith("-O"))][-1]
    emulator = EMULATORS.get(target_of(builder))
    flags = [flag for flag in flags if not flag.startswith("-O")]
    flags += ["-static"] if emulator else []
    values = {
        "target_triplet": output_of([compiler, "-dumpmachine"]).strip(),
        "tmpdir": str(scratch),
        "GCC_UNDER_TEST": shlex.join([compiler, *flags]),
        "GXX_UNDER_TEST": shlex.join(["g++".join(compiler.rsplit("gcc", 1)), level, *flags]),
        "TORTURE_OPTIONS": level,
        "gpp_std_list": "17",
        "board_info(unix,exec_shell)": emulator or "env",
    }
    return "".join(f"set {name} {{{value}}}\n" for name, value in values.items())


def results(trials: list[Trial], builder: Builder) -> list[tuple[str, str]]:
    """Returns the outcome and the name of each check in TRIALS, which share a directory."""
    directory = trials[0].units[0].directory
    tool, script = DRIVERS[directory.name]
    with tempfile.TemporaryDirectory(prefix="ra2ise-") as name:
        scratch = Path(name)
        (scratch / "site.exp").write_text(settings(builder, scratch))
        (scratch / "testsuite").symlink_to(directory.parents[1])
        files = " ".join(trial.name for trial in trials)
        finished = run(["runtest", "--tool", tool, "--srcdir", scratch / "testsuite",
                        f"{script}={files}"], scratch)
        if "Summary" not in finished.output:
            raise ToolError(finished.complaint())
        return RESULT.findall((scratch / f"{tool}.sum").read_text(errors="replace"))


def judge_together(trials: list[Trial], stock: Builder, ours: Builder) -> list[tuple[Verdict, str]]:
    """Stock GCC runs only the files that have a bad outcome with the plugin."""
    after = results(trials, ours)
    bad = [each for each in after if each[0] not in ("PASS", "XFAIL")]
    suspects = [trial for trial in trials if any(f"/{trial.name}" in name for _, name in bad)]
    before = results(suspects, stock) if suspects else []
    return [(Verdict.PASS if each not in bad else Verdict.SKIP if each in before else Verdict.FAIL,
             each[1]) for each in after]


def judge(trials: list[Trial], stock: Builder, ours: Builder,
          jobs: int) -> Iterator[tuple[Verdict, str]]:
    """Yields the verdict and the name of each check. Outside gcc.c-torture, only the tests that
    run count: the others look at diagnostics and dumps."""
    directory = trials[0].units[0].directory
    if directory.name not in DRIVERS:
        raise ToolError(f"{directory} is none of {', '.join(DRIVERS)}")
    trials = [trial for trial in trials if trial.runs or directory.parent.name == "gcc.c-torture"]
    parts = -(-len(trials) // FILES_PER_RUN)
    batches = [trials[first::parts] for first in range(parts)]
    for verdicts in command_line.each(lambda batch: judge_together(batch, stock, ours), batches,
                                      jobs):
        yield from verdicts
