"""A plot of size and bound against compile time, as SVG."""

import math
from dataclasses import dataclass
from html import escape
from typing import Iterator

WIDTH, HEIGHT, MARGIN = 640, 360, 60


@dataclass(frozen=True)
class Point:
    """TIME is a multiple of stock GCC's. SIZE and BOUND are changes from its code, in percent."""

    label: str
    time: float
    size: float
    bound: float


def text(x: float, y: float, words: str, anchor: str = "middle", colour: str = "#333") -> str:
    return (f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}" fill="{colour}">'
            f"{escape(words)}</text>")


def line(places: list[tuple[float, float]], colour: str) -> str:
    path = " ".join(f"{x:.1f},{y:.1f}" for x, y in places)
    return f'<polyline points="{path}" fill="none" stroke="{colour}"/>'


def shapes(points: list[Point]) -> Iterator[str]:
    first = math.floor(math.log10(min(point.time for point in points)))
    last = math.floor(math.log10(max(point.time for point in points))) + 1
    bottom = math.floor(min(point.bound for point in points))
    top = math.floor(max(point.size for point in points)) + 1

    def x_of(time: float) -> float:
        return MARGIN + (WIDTH - 2 * MARGIN) * (math.log10(time) - first) / (last - first)

    def y_of(change: float) -> float:
        return MARGIN / 2 + (HEIGHT - 1.5 * MARGIN) * (top - change) / (top - bottom)

    for time in (10.0**power for power in range(first, last + 1)):
        yield line([(x_of(time), y_of(top)), (x_of(time), y_of(bottom))], "#ddd")
        yield text(x_of(time), y_of(bottom) + 18, f"{time:g}×")
    for change in range(top, bottom - 1, -(1 + (top - bottom) // 10)):
        yield line([(MARGIN, y_of(change)), (WIDTH - MARGIN, y_of(change))], "#ddd")
        yield text(MARGIN - 6, y_of(change) + 4, f"{change:+}%", "end")
    yield text(WIDTH / 2, HEIGHT - 16, "CPU time, against stock GCC")
    yield text(WIDTH / 2, 18, "Code size, against stock GCC")
    for name, colour in (("size", "#1f5fa8"), ("bound", "#c2571a")):
        places = [(x_of(point.time), y_of(getattr(point, name))) for point in points]
        yield line(places, colour)
        yield from (f'<circle cx="{x:.1f}" cy="{y:.1f}" r="3" fill="{colour}"/>' for x, y in places)
        yield text(places[0][0] - 8, places[0][1] + 4, name, "end", colour)
    for point in points:
        yield text(x_of(point.time), y_of(point.size) - 8, point.label)


def plot(points: list[Point]) -> str:
    return "\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" '
        'font-family="sans-serif" font-size="12">',
        '<rect width="100%" height="100%" fill="white"/>', *shapes(points), "</svg>\n"])
