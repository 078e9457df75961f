#include <utility>

#include "target/sizes-layout.h"

#include "target/sizes-target.h"
#include "target/sizes.h"

#include "output.h"

namespace ra2ise {
namespace {

// The distance that stands for a label in another section.
constexpr int far_away = 1 << 24;

int table_bytes(rtx_jump_table_data *table) {
  if (!JUMP_TABLES_IN_TEXT_SECTION)
    return 0;
  return GET_NUM_ELEM(table->get_labels()) * GET_MODE_SIZE(table->get_data_mode());
}

int short_bytes(rtx_insn *insn) {
  if (auto *table = dyn_cast<rtx_jump_table_data *>(insn))
    return table_bytes(table);
  if (!NONDEBUG_INSN_P(insn))
    return 0;
  if (recog_memoized(insn) < 0)
    return insn_bytes(insn, -1);
  extract_constrain_insn(insn);
  const int bytes = insn_bytes(insn, which_alternative);
  return bytes - elided_bytes(insn);
}

// The first address from ADDRESS on at which LABEL may stand.
int aligned_address(rtx_insn *label, int address) {
  const rtx_insn *next = next_nonnote_insn(label);
  if (next && JUMP_TABLE_DATA_P(next) && !JUMP_TABLES_IN_TEXT_SECTION)
    return address;
  const align_flags alignment = label_to_alignment(label);
  if (alignment.levels[0].log == 0) // The second level only backs the first up.
    return address;
  for (const align_flags_tuple &level : alignment.levels) {
    const int padding = -address & ((1 << level.log) - 1);
    if (level.maxskip == 0 || padding <= level.maxskip)
      address += padding;
  }
  return address;
}

// The label that INSN branches to by a displacement, if it does.
const rtx_insn *branch_target(const rtx_insn *insn) {
  if (!JUMP_P(insn) || INSN_CODE(insn) < 0 || !JUMP_LABEL(insn) || !LABEL_P(JUMP_LABEL(insn)) ||
      tablejump_p(insn, nullptr, nullptr))
    return nullptr;
  return JUMP_LABEL_AS_INSN(insn);
}

} // namespace

// Like the assembler, start with every branch short and let them grow until all reach.
Layout::Layout() : m_items(get_max_uid()) {
  for (rtx_insn *insn = get_insns(); insn; insn = NEXT_INSN(insn))
    m_items[INSN_UID(insn)].short_bytes = short_bytes(insn);
  assign_addresses();
  while (grow_branches())
    assign_addresses();
}

std::optional<int> Layout::bytes(const rtx_insn *insn) const {
  const size_t uid = INSN_UID(insn);
  if (uid >= m_items.size())
    return std::nullopt;
  return m_items[uid].short_bytes + m_items[uid].growth;
}

void Layout::assign_addresses() {
  int earlier_sections = 0;
  int address = 0;
  for (rtx_insn *insn = get_insns(); insn; insn = NEXT_INSN(insn)) {
    if (LABEL_P(insn))
      address = aligned_address(insn, address);
    else if (NOTE_P(insn) && NOTE_KIND(insn) == NOTE_INSN_SWITCH_TEXT_SECTIONS)
      earlier_sections += std::exchange(address, 0);
    Item &item = m_items[INSN_UID(insn)];
    item.address = address;
    address += item.short_bytes + item.growth;
  }
  m_total_bytes = earlier_sections + address;
}

bool Layout::grow_branches() {
  bool grown = false;
  for (const rtx_insn *insn = get_insns(); insn; insn = NEXT_INSN(insn)) {
    const rtx_insn *label = branch_target(insn);
    if (!label)
      continue;
    Item &item = m_items[INSN_UID(insn)];
    const int distance = m_items[INSN_UID(label)].address - (item.address + item.short_bytes);
    const int growth = branch_growth(insn, CROSSING_JUMP_P(insn) ? far_away : distance);
    if (growth > item.growth) {
      item.growth = growth;
      grown = true;
    }
  }
  return grown;
}

int function_bytes() { return Layout().total_bytes(); }

} // namespace ra2ise
