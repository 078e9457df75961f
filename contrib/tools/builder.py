"""Compiling a unit with and without the plugin, outside its project."""

import hashlib
import json
import os
import shutil
import tempfile
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from typing import Any, Sequence

from .process import Finished, ToolError, output_of, run
from .units import Unit


@dataclass(frozen=True)
class Built:
    """One compilation, and the folder that holds what it wrote."""

    folder: Path
    process: Finished
    cached: bool

    @property
    def object(self) -> Path:
        return self.folder / "unit.o"

    def report(self) -> list[dict[str, Any]]:
        """Returns the plugin's line for each function, if it was asked for them."""
        path = self.folder / "report.jsonl"
        return list(map(json.loads, path.read_bytes().splitlines())) if path.exists() else []


@cache
def identity(compiler: str) -> str:
    return output_of([compiler, "-v"])


@cache
def plugin_digest(compiler: str, plugin: str) -> str:
    if "/" not in plugin:
        plugin = output_of([compiler, f"-print-file-name=plugin/{plugin}.so"]).strip()
    if not Path(plugin).is_file():
        raise ToolError(f"found no plugin for {compiler}: install it, or name it with --plugin")
    return hashlib.sha256(Path(plugin).read_bytes()).hexdigest()


@dataclass(frozen=True)
class Builder:
    """One side of a comparison. Results stay in STORE and are used again while the compiler, the
    plugin, the flags and the source file itself are unchanged; headers are not looked at."""

    store: Path
    compiler: str | None = None
    flags: tuple[str, ...] = ()
    plugin: str | None = None
    arguments: tuple[str, ...] = ()
    wants_report: bool = False

    def command(self, unit: Unit) -> list[str]:
        """Returns the compiler and its flags, without input or output."""
        words = [self.compiler or unit.compiler, *unit.flags, *self.flags]
        if self.plugin:
            words.append(f"-fplugin={self.plugin}")
            words += [f"-fplugin-arg-ra2ise-{argument}" for argument in self.arguments]
        return words

    def compile(self, unit: Unit) -> Built:
        command = self.command(unit)
        folder = self.store / self._key(unit, command)
        if folder.exists():
            return Built(folder, Finished(**json.loads((folder / "run.json").read_text())), True)

        draft = Path(tempfile.mkdtemp(dir=self.store))
        outputs: list[str | Path] = ["-o", draft / "unit.o"]
        if self.wants_report:
            outputs.append(f"-fplugin-arg-ra2ise-report={draft / 'report.jsonl'}")
        process = run([*command, "-c", unit.file, *outputs], unit.directory)
        (draft / "run.json").write_text(json.dumps(asdict(process)))
        try:
            os.rename(draft, folder)
        except OSError:  # Another job has just stored the same result.
            shutil.rmtree(draft)
        return Built(folder, process, False)

    def _key(self, unit: Unit, command: Sequence[str]) -> str:
        compiler = command[0]
        plugin = self.plugin and plugin_digest(compiler, self.plugin)
        facts = [identity(compiler), plugin, command, str(unit.path), self.wants_report]
        return hashlib.sha256(json.dumps(facts).encode() + unit.path.read_bytes()).hexdigest()[:32]
