#include "allocate/forms.h"

#include "target/patterns.h"
#include "allocate/probe.h"

namespace ra2ise {
namespace {

// With more operands, they are tried in memory one at a time and all together.
constexpr size_t max_exhaustive_operands = 4;

bool dominates(const RegisterForm &a, const RegisterForm &b) {
  for (size_t k = 0; k < a.places.size(); k++)
    if (!a.places[k].contains(b.places[k]))
      return false;
  return a.cost <= b.cost && std::ranges::includes(b.relations, a.relations);
}

// Widens A to cover B as well, if one form can stand for both.
bool merge(RegisterForm &a, const RegisterForm &b) {
  if (a.cost != b.cost || a.relations != b.relations)
    return false;
  // Tied operands differ together, and count as one.
  uint64_t differing = 0;
  for (size_t k = 0; k < a.places.size(); k++)
    differing |= uint64_t{a.places[k] != b.places[k]} << k;
  auto explains = [&](const Relation &relation) {
    return relation.type == Relation::tie && relation.offset == 0 &&
           differing == (uint64_t{1} << relation.a | uint64_t{1} << relation.b) &&
           a.places[relation.a] == a.places[relation.b] &&
           b.places[relation.a] == b.places[relation.b];
  };
  if (std::popcount(differing) > 1 && std::ranges::none_of(a.relations, explains))
    return false;
  for (size_t k = 0; k < a.places.size(); k++) {
    a.places[k].firsts |= b.places[k].firsts;
    a.places[k].memory |= b.places[k].memory;
  }
  return true;
}

void simplify(RegisterTile &tile) {
  for (RegisterForm &form : tile)
    std::ranges::sort(form.relations);
  std::ranges::stable_sort(tile, {}, &RegisterForm::cost);
  for (size_t before = 0; before != tile.size();) {
    before = tile.size();
    RegisterTile kept;
    for (RegisterForm &form : tile)
      if (std::ranges::none_of(kept, [&](const auto &other) { return dominates(other, form); }) &&
          std::ranges::none_of(kept, [&](auto &other) { return merge(other, form); })) {
        std::erase_if(kept, [&](const auto &other) { return dominates(form, other); });
        kept.push_back(std::move(form));
      }
    tile = std::move(kept);
  }
}

// Whether a value that is read and written must be in one place for both.
bool is_rigid(const Sketch &sketch) {
  if (std::ranges::all_of(sketch.operands, [](const auto &operand) { return operand.use == none; }))
    return false;
  for (const Sketch::Occurrence &occurrence : sketch.occurrences)
    for (const Sketch::Occurrence &other : sketch.occurrences)
      if (other.loc == occurrence.loc && other.operand != occurrence.operand)
        return true;
  return Probe(sketch, 0, false).code() != Probe(sketch, 0, true).code();
}

} // namespace

RegisterTile derive_tile(const Sketch &sketch) {
  const bool rigid = is_rigid(sketch);
  const size_t count = sketch.operands.size();
  auto with_partners = [&](uint64_t in_memory) {
    for (size_t k = 0; k < count && rigid; k++)
      if (int use = sketch.operands[k].use;
          use != none && ((in_memory >> k | in_memory >> use) & 1))
        in_memory |= uint64_t{1} << k | uint64_t{1} << use;
    return in_memory;
  };
  RegisterTile tile;
  auto attempt = [&](uint64_t in_memory) {
    const size_t before = tile.size();
    if (Probe probe(sketch, in_memory, rigid); probe.code() != none)
      probe.add_forms(tile);
    return tile.size() > before;
  };

  if (count <= max_exhaustive_operands) {
    for (uint64_t in_memory = 0; in_memory >> count == 0; in_memory++)
      if (with_partners(in_memory) == in_memory)
        attempt(in_memory);
  } else {
    attempt(0);
    uint64_t together = 0;
    for (size_t k = 0; k < count; k++)
      if (uint64_t in_memory = with_partners(uint64_t{1} << k); attempt(in_memory)) {
        together |= in_memory;
        attempt(together);
      }
  }
  simplify(tile);
  return tile;
}

rtx typical_slot(machine_mode mode, int index) {
  // Far slots are brought within reach later, so a slot is priced as near.
  rtx slot = gen_frame_mem(mode, plus_constant(Pmode, slot_base(), 32 + 16 * int64_t{index}));
  set_mem_align(slot, GET_MODE_ALIGNMENT(mode));
  return slot;
}

} // namespace ra2ise
