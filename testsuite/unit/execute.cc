#include "execute.h"

#include "model/sorted.h"
#include "model/slots.h"
#include "solve/random.h"

namespace ra2ise {
namespace {

class Machine {
public:
  Machine(const Problem &problem, const std::vector<Slot> &slots)
      : m_problem(problem), m_memory(problem.value_count() + slots.size()),
        m_address(problem.value_count()) {
    std::iota(m_address.begin(), m_address.end(), 0);
    for (size_t s = 0; s < slots.size(); s++)
      for (ValueId value : slots[s].values)
        m_address[value] = problem.value_count() + static_cast<int>(s);
  }

  // Each register of a pair holds its own half. Garbage reads as 0.
  int read(ValueId value, Place place) const {
    if (place == in_memory)
      return m_memory[m_address[value]];
    const Lane &lane = m_problem.kind_of(value).lanes()[place];
    for (int half = 0; half < lane.width; half++)
      if (m_regs[lane.reg + half] != std::pair(m_regs[lane.reg].first, half))
        return 0;
    return m_regs[lane.reg].first;
  }

  void write(ValueId value, Place place, int contents) {
    if (place == in_memory)
      m_memory[m_address[value]] = contents;
    int half = 0;
    for (int reg : m_problem.kind_of(value).regs(place))
      m_regs[reg] = {contents, half++};
  }

  void clobber(RegSet regs) {
    for (int reg : regs)
      m_regs[reg] = {};
  }

private:
  const Problem &m_problem;
  std::array<std::pair<int, int>, RegSet::capacity> m_regs{};
  std::vector<int> m_memory;
  std::vector<int> m_address;
};

} // namespace

std::optional<std::string> find_wrong_read(const Network &network, const Solution &solution,
                                           uint64_t seed) {
  const Problem &problem = network.problem();
  const std::vector<Edit> edits = sequence_edits(network, solution);
  Machine machine(problem, assign_slots(network, solution, edits, true));
  std::vector<int> expected(problem.value_count());
  Random random(seed);
  int serial = 0;
  const Block *block = problem.blocks.data();
  for (int step = 0; step < 200; step++) {
    for (InstrId id = block->first; id <= block->last; id++) {
      for (const Edit &edit : equal_run(edits, id, &Edit::before))
        machine.write(edit.value, edit.to, machine.read(edit.value, edit.from));
      const Instruction &instruction = problem.instructions[id];
      auto place = [&](size_t k) { return solution[network.operand_nodes(id)[k]].place; };
      for (size_t k = 0; k < instruction.operands.size(); k++)
        if (auto [value, is_def, hint] = instruction.operands[k];
            !is_def && machine.read(value, place(k)) != expected[value])
          return "instruction " + std::to_string(id) + " misses value " + std::to_string(value);
      machine.clobber(instruction.written);
      for (size_t k = 0; k < instruction.operands.size(); k++)
        if (auto [value, is_def, hint] = instruction.operands[k]; is_def)
          machine.write(value, place(k), expected[value] = ++serial);
    }
    if (block->successors.empty())
      break;
    block = &problem.blocks[block->successors[random.below(block->successors.size())]];
  }
  return std::nullopt;
}

} // namespace ra2ise
