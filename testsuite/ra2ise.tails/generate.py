"""Prints a C program, chosen by the seed in the first argument, whose functions are full of tails
that are nearly equal. The program prints a checksum of everything that they compute."""

import random
import sys

PRELUDE = """#include <stdio.h>
#define KEEP __attribute__((noipa))
unsigned sum, g0, g1, cells[8];
unsigned char bytes[8];
unsigned long long wide;
static const unsigned fixed[8] = {3, 1, 4, 1, 5, 9, 2, 6};
KEEP unsigned mix(unsigned a, unsigned b, unsigned c) {
  cells[a & 7] += b;
  g0 ^= c;
  return sum = sum * 31 + a * 7 + b * 3 + c;
}
KEEP unsigned other(unsigned a, unsigned b, unsigned c) { return mix(c, a, b) + 1; }
"""

PLACES = "a b c g0 g1 p[0] p[1] q[0] q[2] cells[1] cells[b&7] bytes[2] bytes[5] t[0] t[a&1] wide w"
CHOICES = {
    "P": PLACES.split(),
    "V": PLACES.split() + "0 1 7 300 100000 fixed[a&7] fixed[c&7]".split(),
    "O": list("+-*^&|"),
    "F": ["mix", "mix", "other"],
    "C": ["<", ">=", "==", "!="],
    "L": ["goto out", "break", "return a"],
}
STATEMENTS = [
    "P = V ;",
    "P = V O V ;",
    "P += ( V O 100001 ) >> 3 ;",
    "F ( V , V , V ) ;",
    "r = F ( V , V , V ) ; P = r ;",
    "if ( V C V ) L ;",
    "if ( V C V ) P = V ; else F ( V , V , V ) ;",
]


def pick(rng, word):
    return rng.choice(CHOICES.get(word, [word]))


def statement(rng):
    """Returns a list of pairs: a word of the template, and what stands for it."""
    return [(word, pick(rng, word)) for word in rng.choice(STATEMENTS).split()]


def variant(rng, model):
    rate = rng.choice([0, 0.05, 0.15])
    body = [" ".join(pick(rng, word) if rng.random() < rate else text for word, text in line)
            for line in model[rng.randrange(2):]]
    if rng.random() < 0.3:
        at = rng.randrange(len(body) - 1)
        body[at], body[at + 1] = body[at + 1], body[at]
    return " ".join(body)


def function(rng, name):
    model = [statement(rng) for _ in range(rng.randint(3, 5))]
    cases = "\n".join(f"  case {kind}: {variant(rng, model)} break;" for kind in range(6))
    return f"""KEEP unsigned {name}(int kind, unsigned a, unsigned b, unsigned *p, unsigned *q) {{
  unsigned r, c = a ^ b, t[2] = {{b, a}};
  unsigned long long w = wide + a;
  switch (kind) {{
{cases}
  }}
  b += mix({rng.choice("abc")}, t[b & 1], {rng.choice(["1", "w >> 20"])});
out:
  return b + {rng.choice("abc")};
}}"""


def main():
    rng = random.Random(int(sys.argv[1]))
    names = [f"f{index}" for index in range(25)]
    print(PRELUDE, *(function(rng, name) for name in names), sep="\n")
    print("int main(void) {\n  for (unsigned result, i = 0; i < 70; ++i) {")
    for name in names:
        print(f"    result = {name}(i % 7, sum >> 9, i, cells + i % 3, cells + i % 2);")
        print("    mix(result, wide, g1);")
    print('  }\n  printf("%u %u %u %u\\n", sum, g0, bytes[2], bytes[5]);\n}')


main()
