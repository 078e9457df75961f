"""C files of extreme shapes, for measuring how compile time and memory grow."""

import random
from collections.abc import Iterator


def statements(rng: random.Random, count: int, values: int) -> Iterator[str]:
    """Yields arithmetic, loads, calls and branches over the variables v0 to v<values-1>."""
    for index in range(count):
        a, b, c = (f"v{rng.randrange(values)}" for _ in range(3))
        yield rng.choices(
            [
                f"{a} += {b} ^ {c};",
                f"{a} -= p[{index % 50}] & {b};",
                f"{a} ^= g({b});",
                f"if ({a} > {b}) p[{index % 50}] = {c};",
            ],
            weights=[12, 4, 1, 2],
        )[0]


def function(body: str, values: int) -> str:
    """Returns a function that keeps VALUES variables live throughout BODY."""
    loads = "".join(f"  unsigned v{i} = p[{i}];\n" for i in range(values))
    stores = "".join(f"  p[{i}] = v{i};\n" for i in range(values))
    return f"unsigned g(unsigned);\nvoid f(volatile unsigned *p) {{\n{loads}{body}\n{stores}}}\n"


def shapes(scale: int) -> dict[str, str]:
    """Returns the source of each shape. The long function has about 20,000 insns times SCALE."""
    rng = random.Random(1)
    cases = "\n".join(
        f"case {i}: {line} break;" for i, line in enumerate(statements(rng, 5000, 8))
    )
    return {
        "long": function("\n".join(statements(rng, 7500 * scale, 40)), 40),
        "switch": function(f"while (*p) switch (g(v0)) {{\n{cases}\n}}", 8),
        "wide": function("\n".join(statements(rng, 1000, 1000)), 1000),
        "tiny": "".join(f"int f{i}(int *p) {{ return p[{i}] + {i}; }}\n" for i in range(10000)),
    }
