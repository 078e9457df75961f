// What planning the stack's depth needs to know of a target that pushes its arguments.
// md-tables/*/frame-stack.cc implements it.
//
// A depth counts the bytes by which the stack has grown since the function was entered.
#pragma once

#include "gcc/gcc.h"

namespace ra2ise {

// The depths of the frame that the prologue builds, if it pushes the frame pointer first.
struct FrameDepths {
  int64_t saves;  // After the last register is saved.
  int64_t slots;  // The least depth that covers every save and slot.
  int64_t padded; // After the prologue.
};

// Valid once the prologue exists. Returns nothing for a frame whose depth must be left alone.
std::optional<FrameDepths> frame_depths();

// What code that moves the stack pointer may destroy at some point.
struct Leeway {
  bool flags = true;
  std::optional<unsigned> scratch;

  // Whether every adjustment costs the same under both.
  bool equivalent(const Leeway &other) const {
    return flags == other.flags && scratch.has_value() == other.scratch.has_value();
  }
};

// The leeway at a point where the hard registers in LIVE are live.
Leeway leeway_given(const_bitmap live);

// The bytes of the shortest code that deepens the stack by GROWTH, which may be negative or zero.
int adjustment_bytes(int64_t growth, const Leeway &leeway);

// Emits that code.
void emit_adjustment(int64_t growth, const Leeway &leeway);

// How many more words INSN, a part of the prologue or of an epilogue, could push after its own or
// pop before its own without growing.
int spare_words(rtx_insn *insn);

// Makes INSN push or pop that many WORDS or fewer. This may delete the insn after it.
void absorb_words(rtx_insn *insn, int words);

// The bytes that DISPLACEMENT adds to an address that is based on the stack pointer.
int displacement_bytes(int64_t displacement, bool indexed);

// The same for an address that is based on the frame pointer, less any bytes that this base saves.
int frame_displacement_bytes(int64_t displacement, bool indexed);

// How many bytes more it takes to store the word VALUE at the top of the stack than to push it.
// Returns nothing if there is no such store.
std::optional<int> store_penalty(const_rtx value);

} // namespace ra2ise
