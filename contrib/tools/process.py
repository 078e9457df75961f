"""Running a child process and learning what it cost."""

import os
import resource
import shlex
import signal
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Sequence


class ToolError(Exception):
    """A failure whose message is all that the user needs."""


@dataclass(frozen=True)
class Finished:
    """A process that has ended. OUTPUT holds both of its streams."""

    command: str
    status: int
    output: str
    cpu_seconds: float
    peak_kilobytes: int

    @property
    def ok(self) -> bool:
        return self.status == 0

    def complaint(self) -> str:
        """Returns the command, how it ended and the start of what it said."""
        ending = signal.strsignal(-self.status) if self.status < 0 else f"status {self.status}"
        return "\n".join([self.command, f"ended with {ending}", *self.output.splitlines()[:12]])


def run(command: Sequence[str | Path], directory: Path, cpu_limit: int = 1800) -> Finished:
    """Runs COMMAND. The limit is on CPU time, so that a busy machine fails no test."""
    words = [str(word) for word in command]
    with subprocess.Popen(words, cwd=directory, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                          stderr=subprocess.STDOUT, text=True, errors="replace") as child:
        resource.prlimit(child.pid, resource.RLIMIT_CPU, (cpu_limit, cpu_limit + 1))
        resource.prlimit(child.pid, resource.RLIMIT_CORE, (0, 0))
        assert child.stdout
        output = child.stdout.read()
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
    return Finished(f"(cd {shlex.quote(str(directory))} && {shlex.join(words)})",
                    child.returncode, output, usage.ru_utime + usage.ru_stime, usage.ru_maxrss)


def output_of(command: Sequence[str | Path]) -> str:
    """Returns what COMMAND prints. It must succeed."""
    finished = run(command, Path.cwd())
    if not finished.ok:
        raise ToolError(finished.complaint())
    return finished.output
