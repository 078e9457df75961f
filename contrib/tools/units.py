"""Finding what to compile."""

import json
import shlex
from dataclasses import dataclass
from pathlib import Path
from typing import Iterable, Iterator

from .process import ToolError

# Options that name outputs, which would land among the project's own files, and -flto, which
# would leave no code in an object.
DROPPED = {"-c", "-S", "-MD", "-MMD", "-MP", "-save-temps", "-save-temps=cwd"}
DROPPED_WITH_VALUE = ("-o", "-MF", "-MT", "-MQ", "-dumpdir", "-dumpbase")
DROPPED_PREFIXES = (*DROPPED_WITH_VALUE, "-Wp,-MD,", "-Wp,-MMD,", "-flto", "-fplugin-arg-ra2ise-")
SUFFIXES = {".c", ".i", ".C", ".cc", ".cpp", ".cxx", ".c++", ".ii"}
LAUNCHERS = {"ccache", "sccache", "distcc"}


@dataclass(frozen=True)
class Unit:
    """A source file and how its project compiles it. A directory stands for a program."""

    directory: Path
    file: str
    compiler: str = "gcc"
    flags: tuple[str, ...] = ()

    @property
    def path(self) -> Path:
        return (self.directory / self.file).resolve()


def own_flags(words: Iterable[str]) -> Iterator[str]:
    """Yields the WORDS that affect the code, leaving out outputs and the plugin itself."""
    remaining = iter(words)
    for word in remaining:
        if word in DROPPED_WITH_VALUE:
            next(remaining, None)
        elif word.startswith("-fplugin=") and Path(word.partition("=")[2]).stem == "ra2ise":
            continue
        elif word not in DROPPED and not word.startswith(DROPPED_PREFIXES):
            yield word


def read_database(path: Path) -> list[Unit]:
    """Returns the C and C++ units of a compile_commands.json."""
    units = []
    try:
        for entry in json.loads(path.read_text()):
            words = entry.get("arguments") or shlex.split(entry["command"])
            compiler, *rest = words[1:] if Path(words[0]).name in LAUNCHERS else words
            directory = path.resolve().parent / entry["directory"]
            source = (directory / entry["file"]).resolve()
            flags = (word for word in own_flags(rest) if (directory / word).resolve() != source)
            if source.suffix in SUFFIXES:
                compiler = str(directory / compiler) if "/" in compiler else compiler
                units.append(Unit(directory, entry["file"], compiler, tuple(flags)))
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise ToolError(f"{path} is not a compilation database: {error!r}") from error
    return units


def find_units(paths: Iterable[Path]) -> list[Unit]:
    """Returns the units of each source file, database, or directory that holds a database."""
    units = []
    for path in paths:
        if path.is_dir():
            units += read_database(path / "compile_commands.json")
        elif path.suffix == ".json":
            units += read_database(path)
        else:
            units.append(Unit(Path.cwd(), str(path), flags=("-Os",)))
    return units
