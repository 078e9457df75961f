"""The options and the progress line that the commands share."""

import argparse
import re
import shlex
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import Callable, Iterator, Sequence, TypeVar

from .builder import Builder
from .process import ToolError

Item = TypeVar("Item")
Result = TypeVar("Result")


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def pattern(text: str) -> re.Pattern[str]:
    try:
        return re.compile(text)
    except re.error as error:
        raise argparse.ArgumentTypeError(str(error)) from error


def located(name: str) -> str:
    """Makes a path absolute, and leaves a bare name for a search to find."""
    return str(Path(name).absolute()) if "/" in name or name.endswith(".so") else name


def add_build_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--cc", type=located, metavar="COMPILER",
        help="the compiler (default: the project's, or gcc)")
    add("--flags", type=shlex.split, action="extend", default=[],
        help="more flags for both sides, as in --flags='-Oz -g'")
    add("--plugin", type=located, default="ra2ise", metavar="PATH",
        help="the plugin (default: the installed one); 'none' measures --plugin-flags alone")
    add("--plugin-flags", type=shlex.split, action="extend", default=[], metavar="FLAGS",
        help="more flags for the plugin's side only")
    add("-a", "--arg", action="append", default=[], metavar="KEY=VALUE",
        help="an argument for the plugin, as in -a effort=2")
    add("--cache", type=Path, metavar="DIRECTORY",
        help="keep objects here for later runs; empty it when a header changes")
    add("-j", "--jobs", type=positive, default=1, metavar="N", help="compile N files at once")


def each(work: Callable[[Item], Result], items: Sequence[Item], jobs: int) -> Iterator[Result]:
    """Yields WORK's result for each item in order, and shows progress on a terminal."""
    pool = ThreadPoolExecutor(jobs)
    try:
        for done, result in enumerate(pool.map(work, items), 1):
            if sys.stderr.isatty():
                print(f"\033[K{done}/{len(items)}" if done < len(items) else "\033[K",
                      end="\r", file=sys.stderr, flush=True)
            yield result
    finally:
        pool.shutdown(cancel_futures=True)


def main(options: argparse.Namespace,
         command: Callable[[argparse.Namespace, Builder, Builder], bool]) -> None:
    """Calls COMMAND with the stock side and the plugin's side, and exits with its verdict."""
    try:
        with tempfile.TemporaryDirectory(prefix="ra2ise-") as scratch:
            store = (options.cache or Path(scratch)).resolve()
            store.mkdir(parents=True, exist_ok=True)
            stock = Builder(store, options.cc, tuple(options.flags))
            ours = replace(stock, flags=(*options.flags, *options.plugin_flags),
                           plugin=None if options.plugin == "none" else options.plugin,
                           arguments=tuple(options.arg))
            sys.exit(0 if command(options, stock, ours) else 1)
    except (ToolError, OSError) as error:
        sys.exit(f"{Path(sys.argv[0]).name}: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
