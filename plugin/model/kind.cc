#include "model/kind.h"

#include <utility>

namespace ra2ise {

Kind::Kind(std::vector<Lane> lanes, const MoveCosts &moves, int slot_bytes)
    : m_lanes(std::move(lanes)), m_moves(moves), m_slot_bytes(slot_bytes) {
  m_lane_at.fill(nowhere);
  for (int i = 0; i < std::ssize(m_lanes); i++) {
    const Lane &lane = m_lanes[i];
    m_regs[i] = lane.regs();
    m_lane_at[lane.reg] = static_cast<Place>(i);
    m_bank_count = std::max(m_bank_count, lane.bank + 1);
    if (i > 0 && m_lanes[i - 1].reg + 1 == lane.reg && m_lanes[i - 1].width == lane.width)
      m_runs.back().mask = m_runs.back().mask << 1 | 1;
    else
      m_runs.push_back({lane.reg, lane.width, i, 1});
  }
}

} // namespace ra2ise
