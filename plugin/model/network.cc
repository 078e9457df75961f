#include "model/network.h"

#include "model/union-find.h"

namespace ra2ise {

class NetworkBuilder {
public:
  NetworkBuilder(Network &network, Cuts cuts)
      : m_network(network), m_problem(network.problem()), m_cuts(cuts),
        m_tracks(m_problem.value_count()), m_needed(m_problem.value_count(), none) {}

  void build() {
    make_bundles();
    for (BlockId block = 0; block < std::ssize(m_problem.blocks); block++)
      build_block(block);
    index();
  }

private:
  // How far the scan of a block has followed a value.
  struct Track {
    NodeId tail = none;     // Its latest node, or none if it is dead.
    InstrId since = 0;      // The first instruction that no span covers yet.
    bool open = false;      // TAIL is a segment that grows from SINCE.
    Place shared = nowhere; // See Instruction::shared_lane.
    NodeId exit = none;     // Its bundle at the end of the block.
  };

  NodeId add_node(ValueId value, Node::Role role) {
    m_network.m_nodes.push_back(
        {value, role, false, m_problem.kind_of(value).all_lanes() | memory_only});
    return m_network.node_count() - 1;
  }

  // Extends NODE over SPAN and takes reserved registers away from it. SHARED is the lane that
  // is exempt on the way in. Returns the one that is exempt on the way out.
  Place cover(NodeId id, Span span, Place shared) {
    Node &node = m_network.m_nodes[id];
    const Kind &kind = m_problem.kind_of(node.value);
    const Place exempt = shared;
    RegSet taken;
    RegSet taken_from_exempt;
    for (InstrId i = span.first; i <= span.last; i++) {
      const Instruction &instruction = m_problem.instructions[i];
      const bool renews = shared != nowhere && instruction.shared_lane == shared &&
                          instruction.operands[0].value == node.value;
      RegSet here;
      if (span.side != Span::output)
        here |= instruction.reserved_in;
      if (span.side != Span::input)
        here |= instruction.reserved_out;
      if (span.side == Span::through)
        here |= instruction.written;
      if (!renews && instruction.written.overlaps(kind.regs(shared)))
        shared = nowhere;
      taken |= here;
      if (shared == nowhere)
        taken_from_exempt |= here;
    }
    PlaceSet free = kind.lanes_outside(taken) | memory_only;
    if (exempt != nowhere && !taken_from_exempt.overlaps(kind.regs(exempt)))
      free |= place_bit(exempt);
    node.allowed &= free;
    m_spans.emplace_back(id, span);
    return shared;
  }

  // Finds each value's live blocks by walking back from its uses, and joins their ends.
  void make_bundles() {
    const int block_count = static_cast<int>(m_problem.blocks.size());
    Lists<BlockId>::Entries edges;
    Lists<BlockId>::Entries exposed;
    Lists<BlockId>::Entries defined;
    std::vector<BlockId> seen(m_problem.value_count(), none);
    for (BlockId b = 0; b < block_count; b++) {
      const Block &block = m_problem.blocks[b];
      for (BlockId successor : block.successors)
        edges.emplace_back(successor, b);
      for (InstrId i = block.first; i <= block.last; i++) {
        m_network.m_block_of.push_back(b);
        for (bool is_def : {false, true})
          for (const Operand &operand : m_problem.instructions[i].operands)
            if (operand.is_def == is_def && std::exchange(seen[operand.value], b) != b)
              (is_def ? defined : exposed).emplace_back(operand.value, b);
      }
    }
    const Lists<BlockId> predecessors(block_count, edges);
    const Lists<BlockId> exposed_in(m_problem.value_count(), exposed);
    const Lists<BlockId> defined_in(m_problem.value_count(), defined);

    struct Mark {
      ValueId value = none;
      int end = 0;
    };
    std::vector<Mark> live_in(block_count);
    std::vector<Mark> live_out(block_count);
    std::vector<ValueId> kills(block_count, none);
    Lists<NodeId>::Entries entries;
    Lists<NodeId>::Entries exits;
    std::vector<std::pair<BlockId, bool>> ends; // A block, and whether this is its exit.
    std::vector<NodeId> bundles;
    for (ValueId value = 0; value < m_problem.value_count(); value++) {
      UnionFind joined;
      ends.clear();
      auto reach = [&](BlockId block, bool is_exit) {
        Mark &mark = (is_exit ? live_out : live_in)[block];
        if (mark.value != value) {
          mark = {value, joined.add()};
          ends.emplace_back(block, is_exit);
        }
        return mark.end;
      };
      for (BlockId block : defined_in[value])
        kills[block] = value;
      for (BlockId block : exposed_in[value])
        reach(block, false);
      for (int end = 0; end < joined.size(); end++) {
        auto [block, is_exit] = ends[end];
        if (!is_exit)
          for (BlockId predecessor : predecessors[block])
            joined.unite(end, reach(predecessor, true));
        else if (kills[block] != value)
          reach(block, false);
      }
      bundles.clear();
      for (int end = 0; end < joined.size(); end++) {
        int root = joined.find(end);
        bundles.push_back(root == end ? add_node(value, Node::bundle) : bundles[root]);
        (ends[end].second ? exits : entries).emplace_back(ends[end].first, bundles[end]);
      }
    }
    m_entries = {block_count, entries};
    m_exits = {block_count, exits};
  }

  // Covers VALUE's life up to the crossbar before instruction AT, and returns the node there.
  NodeId advance(ValueId value, InstrId at) {
    Track &track = m_tracks[value];
    if (track.since < at) {
      if (!track.open) {
        NodeId segment = add_node(value, Node::segment);
        m_network.m_crossbars.push_back({.from = track.tail, .to = segment, .before = track.since});
        track.tail = segment;
      }
      track.shared = cover(track.tail, {track.since, at - 1, Span::through}, track.shared);
    }
    return track.tail;
  }

  // Lets VALUE pass instruction AT in a new node, and returns it.
  NodeId pass(ValueId value, InstrId at, bool is_last) {
    Track &track = m_tracks[value];
    track.tail = is_last ? track.exit : add_node(value, Node::segment);
    track.since = is_last ? at + 1 : at;
    track.open = true;
    if (is_last)
      cover(track.tail, {at, at, Span::through}, track.shared);
    return track.tail;
  }

  // Puts a crossbar before instruction AT, which does not name VALUE.
  void cut(ValueId value, InstrId at, bool is_last) {
    NodeId from = advance(value, at);
    NodeId to = pass(value, at, is_last);
    if (from != to)
      m_network.m_crossbars.push_back({.from = from, .to = to, .before = at});
  }

  // For each operand of the block, from its end back, whether the value that it reads lives on,
  // or the one that it writes is ever read.
  std::vector<bool> find_survivors(BlockId b) {
    const Block &block = m_problem.blocks[b];
    std::vector<bool> survives;
    for (NodeId bundle : m_exits[b])
      m_needed[m_network.node(bundle).value] = b;
    for (InstrId i = block.last; i > block.first; i--) {
      const std::vector<Operand> &operands = m_problem.instructions[i].operands;
      for (bool is_def : {true, false})
        for (auto operand = operands.rbegin(); operand != operands.rend(); ++operand)
          if (operand->is_def == is_def)
            survives.push_back(std::exchange(m_needed[operand->value], is_def ? none : b) == b);
    }
    return survives;
  }

  NodeId add_use(ValueId value, InstrId at, bool is_last, bool survives) {
    Track &track = m_tracks[value];
    Crossbar crossbar = {
        .from = advance(value, at), .use = add_node(value, Node::use), .before = at};
    m_network.m_nodes[crossbar.use].written = true;
    cover(crossbar.use, {at, at, Span::input}, track.shared);
    const Place copied_to = m_problem.instructions[at].shared_lane;
    if (copied_to != nowhere)
      track.shared = copied_to;
    if (survives)
      crossbar.to = pass(value, at, is_last);
    else
      track.tail = none;
    m_network.m_crossbars.push_back(crossbar);
    return crossbar.use;
  }

  NodeId add_def(ValueId value, InstrId at, bool is_last, bool survives) {
    Track &track = m_tracks[value];
    NodeId def = is_last && survives ? track.exit : add_node(value, Node::def);
    m_network.m_nodes[def].written = true;
    track.shared = cover(def, {at, at, Span::output}, m_problem.instructions[at].shared_lane);
    track.tail = survives ? def : none;
    track.since = at + 1;
    track.open = false;
    return def;
  }

  void build_block(BlockId b) {
    const Block &block = m_problem.blocks[b];
    std::vector<bool> survivors = find_survivors(b);
    std::vector<ValueId> live;
    for (NodeId bundle : m_entries[b]) {
      live.push_back(m_network.node(bundle).value);
      m_tracks[live.back()] = {.tail = bundle, .since = block.first + 1};
      cover(bundle, {block.first, block.first, Span::through}, nowhere);
    }
    for (NodeId bundle : m_exits[b])
      m_tracks[m_network.node(bundle).value].exit = bundle;

    std::vector<NodeId> nodes;
    for (InstrId i = block.first + 1; i <= block.last; i++) {
      const Instruction &instruction = m_problem.instructions[i];
      const bool is_last = i == block.last;
      const size_t first_crossbar = m_network.m_crossbars.size();
      nodes.resize(instruction.operands.size());
      for (bool is_def : {false, true})
        for (size_t k = 0; k < nodes.size(); k++) {
          const Operand &operand = instruction.operands[k];
          if (operand.is_def != is_def)
            continue;
          const bool survives = survivors.back();
          survivors.pop_back();
          nodes[k] = is_def ? add_def(operand.value, i, is_last, survives)
                            : add_use(operand.value, i, is_last, survives);
          m_ports.emplace_back(nodes[k], Port{i, static_cast<int>(k)});
          if (!is_def)
            continue;
          live.push_back(operand.value);
          for (Crossbar &crossbar : std::span(m_network.m_crossbars).subspan(first_crossbar))
            if (crossbar.use != none && m_network.node(crossbar.use).value == operand.value)
              crossbar.redefinition = nodes[k];
        }
      for (NodeId node : nodes)
        m_operand_nodes.emplace_back(i, node);

      if (is_last || m_cuts == Cuts::everywhere ||
          (m_cuts == Cuts::calls && !(instruction.written - instruction.reserved_out).empty())) {
        std::erase_if(live, [&](ValueId value) { return m_tracks[value].tail == none; });
        std::ranges::sort(live);
        live.erase(std::unique(live.begin(), live.end()), live.end());
        for (ValueId value : live) {
          const Track &track = m_tracks[value];
          if (track.since < i || (is_last && track.since == i))
            cut(value, i, is_last);
        }
      }
    }
  }

  void index() {
    std::vector<Crossbar> &crossbars = m_network.m_crossbars;
    std::ranges::stable_sort(crossbars, {}, &Crossbar::before);
    Lists<CrossbarId>::Entries adjacent;
    for (CrossbarId id = 0; id < std::ssize(crossbars); id++) {
      const Crossbar &crossbar = crossbars[id];
      adjacent.emplace_back(crossbar.from, id);
      for (NodeId node : {crossbar.to, crossbar.use, crossbar.redefinition})
        if (node != none && node != crossbar.from)
          adjacent.emplace_back(node, id);
    }
    Lists<NodeId>::Entries members;
    const int count = m_network.node_count();
    for (NodeId id = 0; id < count; id++)
      members.emplace_back(m_network.node(id).value, id);
    m_network.m_crossbars_at = {count, adjacent};
    m_network.m_spans = {count, m_spans};
    m_network.m_ports = {count, m_ports};
    m_network.m_operand_nodes = {m_problem.instruction_count(), m_operand_nodes};
    m_network.m_value_nodes = {m_problem.value_count(), members};
  }

  Network &m_network;
  const Problem &m_problem;
  Cuts m_cuts;
  std::vector<Track> m_tracks;
  std::vector<BlockId> m_needed;
  Lists<NodeId> m_entries;
  Lists<NodeId> m_exits;
  Lists<Span>::Entries m_spans;
  Lists<Port>::Entries m_ports;
  Lists<NodeId>::Entries m_operand_nodes;
};

Network::Network(const Problem &problem, Cuts cuts) : m_problem(problem) {
  NetworkBuilder(*this, cuts).build();
}

} // namespace ra2ise
