#include "model/problem-text.h"

#include <charconv>
#include <set>
#include <sstream>
#include <stdexcept>

namespace ra2ise {
namespace {

constexpr int format_version = 1;

// Greater costs would overflow the solver's scores.
constexpr Cost max_cost = 4 * illegal_cost;
constexpr Cost max_charge = max_cost * max_weight;
constexpr int max_count = 1 << 28;
constexpr int max_width = 16;

void write_kind(std::ostream &out, const Kind &kind) {
  out << "kind " << kind.slot_bytes();
  for (const auto &row : kind.moves())
    for (Cost move : row)
      out << ' ' << move;
  out << '\n';
  for (const Lane &lane : kind.lanes())
    out << "  lane " << lane.reg << ' ' << lane.width << ' ' << lane.bank << ' ' << lane.rank << ' '
        << lane.load << ' ' << lane.store << '\n';
}

void write_tile(std::ostream &out, const Tile &tile) {
  out << "tile\n";
  for (const Form &form : tile) {
    out << "  form " << form.cost << std::hex;
    for (PlaceSet places : form.places)
      out << ' ' << places;
    out << std::dec << '\n';
    for (const Relation &relation : form.relations)
      out << "    " << (relation.type == Relation::tie ? "tie " : "apart ") << int{relation.a}
          << ' ' << int{relation.b} << ' ' << int{relation.offset} << '\n';
  }
}

void write_charge(std::ostream &out, const Charge &charge) {
  out << "charge " << charge.ranked;
  for (size_t i = 0; i < charge.regs.size(); i++)
    out << ' ' << charge.regs[i] << ' ' << charge.costs[i + 1];
  out << '\n';
}

void write_regs(std::ostream &out, const char *keyword, RegSet regs) {
  if (regs.empty())
    return;
  out << "    " << keyword;
  for (int reg : regs)
    out << ' ' << reg;
  out << '\n';
}

void write_instruction(std::ostream &out, const Instruction &instruction) {
  out << "  insn " << instruction.tile;
  for (const Operand &operand : instruction.operands) {
    out << (operand.is_def ? " def " : " use ") << operand.value;
    if (operand.hint == Operand::memory_hint)
      out << " spilled";
    else if (operand.hint != Operand::no_hint)
      out << " hint " << operand.hint;
  }
  out << '\n';
  write_regs(out, "in", instruction.reserved_in);
  write_regs(out, "out", instruction.reserved_out);
  write_regs(out, "written", instruction.written);
  if (instruction.shared_lane != nowhere)
    out << "    shared " << int{instruction.shared_lane} << '\n';
}

// The words of a text, line by line. Each line starts with a keyword.
class Scanner {
public:
  Scanner(std::istream &in, const std::string &name) : m_in(in), m_name(name) {}

  // Moves on to the next line if it starts with KEYWORD. The current one must have been read.
  bool accept(std::string_view keyword) {
    if (!m_peeked) {
      require(!more(), "there is too much on the line");
      std::string line;
      std::getline(m_in, line);
      m_words = std::istringstream(line);
      m_keyword.clear();
      m_words >> m_keyword;
    }
    m_peeked = m_keyword != keyword;
    m_line += !m_peeked;
    return !m_peeked;
  }

  void expect(const std::string &keyword) {
    if (accept(keyword))
      return;
    m_line++;
    fail("expected '" + keyword + "'");
  }

  bool more() { return (m_words >> std::ws).peek() != EOF; }

  std::string word() {
    std::string text;
    m_words >> text;
    return text;
  }

  template <class T> T number(const std::string &what, T low, T high, int base = 10) {
    const std::string text = word();
    const char *end = text.data() + text.size();
    T result = 0;
    auto [stop, failure] = std::from_chars(text.data(), end, result, base);
    require(failure == std::errc() && stop == end, "expected " + what);
    require(result >= low && result <= high, what + " is out of range");
    return result;
  }

  int index(const std::string &what, size_t count) {
    return number(what, 0, static_cast<int>(count) - 1);
  }

  // Blames the line last accepted unless CONDITION holds.
  void require(bool condition, const std::string &complaint) const {
    if (!condition)
      fail(complaint);
  }

private:
  [[noreturn]] void fail(const std::string &complaint) const {
    throw std::runtime_error(m_name + ":" + std::to_string(m_line) + ": " + complaint);
  }

  std::istream &m_in;
  const std::string &m_name;
  std::istringstream m_words;
  std::string m_keyword;
  bool m_peeked = false; // M_WORDS holds a line that is not yet accepted.
  int m_line = 0;
};

class Reader : Scanner {
public:
  using Scanner::Scanner;

  Problem run() {
    expect("ra2ise-problem");
    require(number("a version", 0, max_count) == format_version,
            "only version " + std::to_string(format_version) + " can be read");
    expect("frame-charge");
    m_problem.frame_charge = number("a charge", 0, max_charge);
    while (accept("charge"))
      read_charge();
    while (accept("kind"))
      read_kind();
    while (accept("tile"))
      read_tile();
    expect("values");
    while (more())
      m_problem.value_kinds.push_back(index("a kind", m_problem.kinds.size()));
    expect("blocks");
    const int block_count = number("a count", 0, max_count);
    for (int i = 0; i < block_count; i++)
      read_block(block_count);
    expect("end");
    return std::move(m_problem);
  }

private:
  Cost cost() { return number("a cost", 0, max_cost); }
  int reg() { return index("a register", RegSet::capacity); }

  void read_charge() {
    Charge charge = {{}, {0}, index("0 or 1", 2) == 1};
    while (more()) {
      charge.regs.push_back(reg());
      charge.costs.push_back(number("a charge", charge.costs.back(), max_charge));
    }
    m_problem.charges.push_back(std::move(charge));
  }

  void read_kind() {
    const int slot_bytes = number("a slot size", 0, max_count);
    MoveCosts moves{};
    for (auto &row : moves)
      for (Cost &move : row)
        move = cost();
    std::vector<Lane> lanes;
    while (accept("lane")) {
      const Lane lane = {reg(),
                         number("a width", 1, max_width),
                         index("a bank", max_banks),
                         index("a rank", max_lanes),
                         cost(),
                         cost()};
      require(lane.reg + lane.width <= RegSet::capacity, "the lane runs past the last register");
      require(lanes.empty() || lanes.back().reg < lane.reg, "the lanes are out of order");
      require(std::ssize(lanes) < max_lanes, "there are too many lanes");
      lanes.push_back(lane);
    }
    m_problem.kinds.emplace_back(std::move(lanes), moves, slot_bytes);
  }

  void read_relation(Form &form, Relation::Type type) {
    auto operand = [&] { return static_cast<int8_t>(index("an operand", form.places.size())); };
    form.relations.push_back(
        {type, operand(), operand(), number<int8_t>("an offset", -max_width, max_width)});
    require(form.relations.back().a != form.relations.back().b, "an operand is related to itself");
  }

  void read_tile() {
    Tile &tile = m_problem.tiles.emplace_back();
    while (accept("form")) {
      Form form = {cost(), {}, {}};
      while (more())
        form.places.push_back(number("a set of places", PlaceSet{0}, ~PlaceSet{0}, 16));
      require(std::ssize(form.places) <= max_operands, "there are too many operands");
      require(tile.empty() || tile.back().cost <= form.cost, "the forms are out of order");
      for (bool tie = false; (tie = accept("tie")) || accept("apart");)
        read_relation(form, tie ? Relation::tie : Relation::apart);
      tile.push_back(std::move(form));
    }
  }

  RegSet read_regs(const char *keyword) {
    RegSet regs;
    if (accept(keyword))
      while (more())
        regs.add(reg());
    return regs;
  }

  void read_operands(Instruction &instruction) {
    std::set<std::pair<ValueId, bool>> named;
    while (more()) {
      const std::string role = word();
      if (!instruction.operands.empty() && (role == "hint" || role == "spilled")) {
        instruction.operands.back().hint = static_cast<int16_t>(
            role == "hint" ? index("a register", RegSet::capacity) : Operand::memory_hint);
        continue;
      }
      require(role == "use" || role == "def", "expected 'use' or 'def'");
      const Operand operand = {index("a value", m_problem.value_kinds.size()), role == "def"};
      require(named.emplace(operand.value, operand.is_def).second, "an operand is repeated");
      instruction.operands.push_back(operand);
    }
    require(std::ssize(instruction.operands) <= max_operands, "there are too many operands");
  }

  void read_instruction(bool is_label) {
    Instruction &instruction = m_problem.instructions.emplace_back();
    instruction.tile = number("a tile", none, static_cast<int>(m_problem.tiles.size()) - 1);
    read_operands(instruction);
    const size_t count = instruction.operands.size();
    require(!is_label || count == 0, "a label has operands");
    require(instruction.tile != none || count == 0, "there are operands but no tile");
    if (instruction.tile != none)
      for (const Form &form : m_problem.tiles[instruction.tile])
        require(form.places.size() == count, "the operands do not match the tile");
    instruction.reserved_in = read_regs("in");
    instruction.reserved_out = read_regs("out");
    instruction.written = read_regs("written");
    if (accept("shared")) {
      require(count > 0, "there is no operand to share a lane");
      const Kind &kind = m_problem.kind_of(instruction.operands[0].value);
      instruction.shared_lane = static_cast<Place>(index("a lane", kind.lanes().size()));
    }
  }

  void read_block(int block_count) {
    expect("block");
    Block &block = m_problem.blocks.emplace_back();
    block.weight = number("a weight", 0, max_weight);
    block.heat = number("a heat", 0, max_heat);
    while (more())
      block.successors.push_back(index("a successor", block_count));
    block.first = m_problem.instruction_count();
    for (bool is_label : {true, false}) {
      expect("insn");
      read_instruction(is_label);
    }
    while (accept("insn"))
      read_instruction(false);
    block.last = m_problem.instruction_count() - 1;
  }

  Problem m_problem;
};

} // namespace

void write_problem(std::ostream &out, const Problem &problem) {
  out << "ra2ise-problem " << format_version << "\nframe-charge " << problem.frame_charge << '\n';
  for (const Charge &charge : problem.charges)
    write_charge(out, charge);
  for (const Kind &kind : problem.kinds)
    write_kind(out, kind);
  for (const Tile &tile : problem.tiles)
    write_tile(out, tile);
  out << "values";
  for (int kind : problem.value_kinds)
    out << ' ' << kind;
  out << "\nblocks " << problem.blocks.size() << '\n';
  for (const Block &block : problem.blocks) {
    out << "block " << block.weight << ' ' << block.heat;
    for (BlockId successor : block.successors)
      out << ' ' << successor;
    out << '\n';
    for (InstrId id = block.first; id <= block.last; id++)
      write_instruction(out, problem.instructions[id]);
  }
  out << "end\n";
}

Problem read_problem(std::istream &in, const std::string &name) { return Reader(in, name).run(); }

} // namespace ra2ise
