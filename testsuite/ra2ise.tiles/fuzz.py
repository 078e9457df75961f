"""fuzz.py GENTILES COUNT TABLE...: each of COUNT damaged tiles is compiled, or is refused with its
file and line."""

import random
import re
import subprocess
import sys
from pathlib import Path

TOKEN = re.compile(r'"[^"]*"|[()]|[^\s()"]+|\s+')
ODDITIES = ["()", '""', '"', "(", ")", "(())", "\0", "\xff", "-", ":", "(for)", "(sequence)",
            "(" * 100_000, "(for (a) (<a><a>))", "(for (a)" + " (x)" * 40 + ")"]


def damage(tokens, pool, rng):
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(tokens))
        end = at + rng.choice([0, 1, 1, 1, rng.randrange(12)])
        tokens[at:end] = rng.choice([[""], [rng.choice(pool)], [" ", rng.choice(ODDITIES), " "]])
    return "".join(tokens)


def main():
    gentiles, count, *tables = sys.argv[1:]
    text = re.sub(";.*", "", "".join(Path(table).read_text() for table in sorted(tables)))
    definitions = re.split(r"^(?=\()", text, flags=re.MULTILINE)[1:]
    pool = TOKEN.findall(text)
    rng = random.Random(1)
    refused = 0
    for _ in range(int(count)):
        damaged = damage(TOKEN.findall(rng.choice(definitions)), pool, rng)
        Path("bad.md").write_text(damaged, encoding="latin-1")
        result = subprocess.run([gentiles, "bad.md"], capture_output=True, timeout=60)
        if result.returncode == 1 and re.match(rb"bad\.md:\d+: error: ", result.stderr):
            refused += 1
        elif result.returncode != 0:
            sys.exit(f"status {result.returncode} for bad.md: {result.stderr[:2000]}")
    print(f"{refused} of {count} refused")
    assert 0 < refused < int(count)


main()
