// The depth of the stack at every insn of a function that has its prologue.
#pragma once

#include "frame/stack-effect.h"
#include "frame/stack-target.h"

namespace ra2ise {

struct StackPoint {
  StackEffect effect;
  int64_t before = 0; // The depths on either side of the insn.
  int64_t after = 0;

  // The least depth at which an argument that is on the stack before the insn begins.
  std::optional<int64_t> arguments;

  // Its addresses that are based on the frame pointer and might be shorter from the stack pointer.
  std::vector<StackAddress> far_addresses;
};

// Why the current function's stack pointer cannot be followed, if that is known without looking at
// its insns. Otherwise null.
const char *unusual_stack();

class StackMap {
public:
  // Maps the current function, or sets REASON to why its depth cannot be followed.
  static std::optional<StackMap> build(const char *&reason);

  // INSN, which may be a debug insn, was in the function when it was mapped.
  const StackPoint &at(const rtx_insn *insn) const { return m_points[INSN_UID(insn)]; }

  int64_t entry_depth(const_basic_block block) const { return m_blocks[block->index].depth; }

  bool ends_with_arguments(const_basic_block block) const {
    return m_exits[block->index].arguments.has_value();
  }

  // Whether some path from the start of BLOCK depends on the depth. Where none does, the depth may
  // differ from path to path, and the map gives one of them.
  bool depth_matters(const_basic_block block) const { return m_blocks[block->index].matters; }

  const FrameDepths &frame() const { return m_frame; }

  // The depth that the function's body must keep. Landing pads start at it, and REG_ARGS_SIZE
  // notes count from it.
  int64_t floor() const { return m_floor; }

  int64_t peak() const { return m_peak; }

  // The displacement from the stack pointer, at DEPTH, of ADDRESS, which is based on the frame
  // pointer.
  int64_t from_stack_pointer(const StackAddress &address, int64_t depth) const {
    return address.displacement + depth - m_frame_pointer_depth;
  }

  // The bytes that basing ADDRESS on the stack pointer saves at DEPTH.
  int rebasing_gain(const StackAddress &address, int64_t depth) const;

  // Whether some call is given more unwritten stack than alignment explains, as Microsoft's ABI
  // asks.
  bool reserves_for_callee() const { return m_reserves_for_callee; }

  // Whether the insn of POINT builds the frame, or removes it.
  bool opens_frame(const StackPoint &point) const;
  bool closes_frame(const StackPoint &point) const;

  // The depth at which the argument that ADDRESS names begins, or nothing for a part of the frame.
  std::optional<int64_t> argument_at(const StackPoint &point, const StackAddress &address) const;

private:
  struct Entry {
    bool reached = false;
    bool matters = false;
    int64_t depth = 0;
    std::optional<int64_t> arguments;
  };

  const char *find_effects();
  void find_frame_pointer();
  void find_far_addresses(rtx_insn *insn);
  void propagate();
  Entry cross(basic_block block);
  void find_where_depth_matters();
  bool joins_agree() const;

  FrameDepths m_frame = {};
  int64_t m_floor = 0;
  int64_t m_peak = 0;
  bool m_reserves_for_callee = false;
  int64_t m_frame_pointer_depth = 0;
  std::vector<StackPoint> m_points;
  std::vector<Entry> m_blocks;
  std::vector<Entry> m_exits;
};

} // namespace ra2ise
