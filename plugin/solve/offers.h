// What a tile offers to the operands of one value, given the places of the others.
#pragma once

#include "solve/allocation.h"

namespace ra2ise {

// An unplaced operand of another value is assumed to get any place that is free for it now.
class Offers {
public:
  Offers(const Allocation &allocation, InstrId id)
      : m_problem(allocation.network().problem()), m_instruction(m_problem.instructions[id]),
        m_allocation(allocation), m_nodes(allocation.network().operand_nodes(id)) {}

  struct Offer {
    Cost cost;
    PlaceSet places;         // For the operand.
    PlaceSet partner_places; // For the partner.
    bool tied;               // The two must be in the same lane.
    bool apart;              // They must not be.
  };

  // Calls VISIT for each form that OPERAND can take part in. PARTNER is the definition of the
  // value that OPERAND reads, if that is unplaced too, or none.
  template <class Visit> void for_each(int operand, int partner, Visit visit) {
    const int count = static_cast<int>(m_nodes.size());
    for (int k = 0; k < count; k++) {
      m_places[k] = m_allocation.state(m_nodes[k]).place;
      m_open[k] = m_places[k] != nowhere         ? place_bit(m_places[k])
                  : k == operand || k == partner ? ~PlaceSet{0}
                                                 : m_allocation.free_places(m_nodes[k]);
    }
    for (const Form &form : m_problem.tiles[m_instruction.tile]) {
      bool possible = true;
      for (int k = 0; k < count; k++)
        possible &= (form.places[k] & m_open[k]) != 0;
      if (!possible)
        continue;
      Offer offer = {form.cost, form.places[operand], partner == none ? 0 : form.places[partner],
                     false, false};
      for (const Relation &relation : form.relations) {
        const bool a_is_ours = relation.a == operand || relation.a == partner;
        const bool b_is_ours = relation.b == operand || relation.b == partner;
        if (a_is_ours && b_is_ours)
          (relation.type == Relation::tie ? offer.tied : offer.apart) = true;
        else if (a_is_ours || b_is_ours) {
          const int ours = a_is_ours ? relation.a : relation.b;
          (ours == operand ? offer.places : offer.partner_places) &= related(form, relation, ours);
        } else if (m_places[relation.a] != nowhere && m_places[relation.b] != nowhere)
          possible &=
              m_problem.holds(m_instruction, relation, m_places[relation.a], m_places[relation.b]);
      }
      if (possible)
        visit(offer);
    }
  }

private:
  const Kind &kind(int operand) const {
    return m_problem.kind_of(m_instruction.operands[operand].value);
  }

  // The places that RELATION leaves to its operand OURS.
  PlaceSet related(const Form &form, const Relation &relation, int ours) const {
    const int other = ours == relation.a ? relation.b : relation.a;
    const Kind &our_kind = kind(ours);
    const Kind &other_kind = kind(other);
    if (relation.type == Relation::apart)
      return our_kind.lanes_outside(other_kind.regs(m_places[other])) | memory_only;
    const PlaceSet lanes = form.places[other] & m_open[other] & ~memory_only;
    const int offset = ours == relation.b ? relation.offset : -relation.offset;
    if (offset == 0 && &our_kind == &other_kind)
      return lanes;
    PlaceSet result = 0;
    for_each_place(lanes, [&](Place lane) {
      result |= place_bit(our_kind.lane_at(other_kind.lanes()[lane].reg + offset));
    });
    return result & ~place_bit(nowhere);
  }

  const Problem &m_problem;
  const Instruction &m_instruction;
  const Allocation &m_allocation;
  std::span<const NodeId> m_nodes;
  std::array<Place, max_operands> m_places;  // NOLINT: only the part that is set is read.
  std::array<PlaceSet, max_operands> m_open; // NOLINT
};

} // namespace ra2ise
