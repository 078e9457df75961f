"""Learning what a build command compiles, without touching the project."""

import shutil
import subprocess
from pathlib import Path
from typing import Sequence

from .process import ToolError
from .units import Unit, read_database

LEFT_OUT = shutil.ignore_patterns(".git", "*.o", "*.lo", "*.obj")


def is_cmake_build(directory: Path) -> bool:
    """Such a directory holds absolute paths, so a build in its copy would write to the original."""
    return (directory / "CMakeCache.txt").exists()


def observe_build(command: Sequence[str], project: Path, scratch: Path) -> list[Unit]:
    """Runs COMMAND in a copy of PROJECT that has no objects, and returns the units that it
    compiles. They lie in the copy, which is made in SCRATCH."""
    def left_out(directory: str, names: list[str]) -> set[str]:
        paths = (Path(directory, name) for name in names)
        return LEFT_OUT(directory, names) | {
            path.name for path in paths if is_cmake_build(path) or path == scratch}

    if is_cmake_build(project):
        raise ToolError("this is a CMake build directory: configure it with "
                        "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON and measure its compile_commands.json")
    if not shutil.which("bear"):
        raise ToolError("watching a build needs bear: install the package bear")
    copy = shutil.copytree(project, scratch / "project", symlinks=True, ignore=left_out)
    database = scratch / "compile_commands.json"
    if subprocess.run(["bear", "--output", database, "--", *command], cwd=copy).returncode:
        raise ToolError(f"the build failed in a copy of {project}")
    return sorted(read_database(database), key=lambda unit: unit.path)
