"""The flags that users build with, from which random trials draw."""

import random
from dataclasses import dataclass

LEVELS = ["-Os", "-Os", "-Os", "-Oz", "-Oz", "-O2", "-O1", "-O3"]
ADDRESSING = ["-fno-pie", "-fno-pie", "-fno-pie", "-fpie", "-fPIC"]
FRAMES = ["", "", "", "-fomit-frame-pointer", "-fno-omit-frame-pointer"]
INLINING = ["", "-fno-inline"]
UNWINDING = ["-fasynchronous-unwind-tables", "-fno-asynchronous-unwind-tables"]
EFFORTS = [0, 1, 1, 1, 1, 2]

# Poorer or random allocations and other tilings take paths that the defaults seldom do.
STRATEGIES = ["", "", "", "", "search=off", "search=off allocator=simultaneous", "allocator=trace",
              "cuts=everywhere", "tiler=munch", "tiler=dag vn=dominator", "metric=speed",
              *["scramble={seed}"] * 5]


@dataclass(frozen=True)
class FlagSet:
    """Flags that go together. A program whose flags break the C library's ABI is BARE: it is
    linked with a small library that has the same flags. CPU is a model for qemu."""

    flags: str = ""
    bare: bool = False
    cpu: str | None = None


COMMON = [
    FlagSet(),
    FlagSet("-g -fcompare-debug"),
    FlagSet("-flto -flto-partition=max"),
    FlagSet("-fstack-protector-strong"),
    FlagSet("-fexceptions -fnon-call-exceptions"),
    FlagSet("-fsanitize=undefined -fsanitize-undefined-trap-on-error"),
    FlagSet("-fprofile-use"),
    FlagSet("-ffunction-sections -fdata-sections"),
    FlagSet("-fno-defer-pop -fno-ipa-ra"),
    FlagSet("-fchecking=2 --param=ggc-min-heapsize=0 --param=ggc-min-expand=1"),
]

X86 = [
    FlagSet("-fsanitize=address,undefined"),
    FlagSet("-pg -fno-omit-frame-pointer"),
    FlagSet("-fstack-clash-protection -fcf-protection"),
    FlagSet("-mstackrealign -maccumulate-outgoing-args"),
    FlagSet("-march=haswell"),
]

BY_TARGET = {
    "i386": X86 + [
        FlagSet("-march=i386 -Wa,-march=i386+387"),
        FlagSet("-msse2 -mfpmath=sse"),
        FlagSet("-ffixed-esi"),
        FlagSet("-fcall-saved-ecx", bare=True),
        FlagSet("-mrtd", bare=True),
        FlagSet("-mregparm=3", bare=True),
        FlagSet("-mpreferred-stack-boundary=2", bare=True),
        FlagSet("-march=i386 -mregparm=3 -mpreferred-stack-boundary=2 -freg-struct-return",
                bare=True),
        FlagSet("-m16 -march=i386 -mregparm=3 -fno-defer-pop", bare=True),
    ],
    "x86_64": X86 + [
        FlagSet("-ffixed-rbx -ffixed-r10 -ffixed-r12 -ffixed-r13"),
        FlagSet("-fcall-saved-r11", bare=True),
        FlagSet("-mno-red-zone -mcmodel=large"),
        FlagSet("-mabi=ms", bare=True),
    ],
    "m68k": [
        FlagSet("-pg"),
        FlagSet("-m68000", bare=True),
        FlagSet("-m68000 -mshort -fno-ivopts", bare=True),
        FlagSet("-mshort -fno-ivopts", bare=True),  # Stock GCC crashes in ivopts with -mshort.
        FlagSet("-mcpu=5475", bare=True, cpu="cfv4e"),
        FlagSet("-mcpu=5208", bare=True, cpu="cfv4e"),
        FlagSet("-msoft-float", bare=True),
        FlagSet("-m68040"),
        FlagSet("-ffixed-a4 -ffixed-d7"),
        FlagSet("-fcall-saved-a1", bare=True),
    ],
    "rs6000": [
        FlagSet("-pg"),
        FlagSet("-msoft-float", bare=True),
        FlagSet("-msdata=sysv -G8 -fno-pie"),
        FlagSet("-mrelocatable -meabi -fno-pie -mbss-plt", bare=True),
        FlagSet("-maltivec", cpu="7400"),
        FlagSet("-mcpu=860 -mstrict-align", bare=True),
        FlagSet("-mno-multiple -mno-update"),
        FlagSet("-ffixed-r9 -ffixed-r20 -ffixed-r29"),
    ],
}


def draw_flags(target: str, rng: random.Random, holding: str) -> FlagSet:
    """Returns an optimisation level, an addressing mode, other general flags and one of the
    target's flag sets that holds the text HOLDING."""
    sets = [each for each in COMMON + BY_TARGET[target] if holding in each.flags]
    chosen = rng.choice(sets or [FlagSet(holding)])
    general = [rng.choice(each) for each in (LEVELS, ADDRESSING, FRAMES, INLINING, UNWINDING)]
    return FlagSet(" ".join([*general, chosen.flags]), chosen.bare, chosen.cpu)


def draw_arguments(rng: random.Random) -> tuple[str, ...]:
    """Returns arguments for the plugin."""
    strategy = rng.choice(STRATEGIES).format(seed=rng.randrange(1, 1000))
    return f"effort={rng.choice(EFFORTS)}", *strategy.split()
