"""The sizes in an object file, and how two of them compare."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Iterable

from .builder import Built
from .process import output_of
from .units import Unit

SECTION = re.compile(
    r"^ *\[ *\d+\] .* (\S+) +[0-9a-f]{8,} [0-9a-f]+ ([0-9a-f]+) [0-9a-f]+ +(\w*A\w*) ",
    re.MULTILINE)
FUNCTION = re.compile(r"^ *\d+: ([0-9a-f]+) +(\w+) FUNC +\w+ +\w+ +(\d+) (.*)$", re.MULTILINE)


@dataclass(frozen=True)
class Sizes:
    """Bytes of code, bytes of loaded data, and each function's share of the code."""

    code: int
    data: int
    functions: dict[str, int]


def read_sizes(path: Path) -> Sizes:
    listing = output_of(["readelf", "--wide", "--section-headers", "--symbols", path])
    code = data = 0
    for kind, size, flags in SECTION.findall(listing):
        if "X" in flags:
            code += int(size, 16)
        elif kind != "NOBITS":
            data += int(size, 16)
    # Aliases share a place, and count once.
    places = {(section, address): (name, int(size, 0))
              for address, size, section, name in sorted(FUNCTION.findall(listing))}
    return Sizes(code, data, dict(places.values()))


@dataclass(frozen=True)
class Change:
    """The bytes of something without the plugin and with it."""

    name: str
    stock: int
    ours: int

    @property
    def saved(self) -> int:
        return self.stock - self.ours

    @property
    def percent(self) -> float:
        return 100 * (self.ours - self.stock) / self.stock if self.stock else 0.0


class Pair:
    """A unit compiled on both sides."""

    def __init__(self, name: str, unit: Unit, stock: Built, ours: Built) -> None:
        self.name = name
        self.unit = unit
        self.stock = stock
        self.ours = ours
        self.stock_sizes = read_sizes(stock.object)
        self.our_sizes = read_sizes(ours.object)

    def functions(self) -> list[Change]:
        stock, ours = self.stock_sizes.functions, self.our_sizes.functions
        return [Change(name, stock.get(name, 0), ours.get(name, 0))
                for name in sorted(stock | ours)]


def data_growth(pairs: Iterable[Pair]) -> int:
    return max(0, sum(pair.our_sizes.data - pair.stock_sizes.data for pair in pairs))


def total(name: str, pairs: list[Pair]) -> Change:
    """Sums the code of PAIRS. Growth of loaded data counts against the plugin."""
    return Change(name, sum(pair.stock_sizes.code for pair in pairs),
                  sum(pair.our_sizes.code for pair in pairs) + data_growth(pairs))


def reports(pairs: Iterable[Pair]) -> list[dict[str, Any]]:
    return [line for pair in pairs for line in pair.ours.report()]


def time_ratio(pairs: list[Pair]) -> float:
    """Returns the CPU time with the plugin over that without."""
    return (sum(pair.ours.process.cpu_seconds for pair in pairs)
            / sum(pair.stock.process.cpu_seconds for pair in pairs))
