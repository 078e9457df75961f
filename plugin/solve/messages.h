// Min-plus arithmetic over all the states of a value at once.
//
// N is the number of lanes, rounded up. The loops have fixed bounds so that the compiler turns
// them into vector instructions; being integer, they give the same result without.
#pragma once

#include "solve/allocation.h"

namespace ra2ise {

constexpr Score infinite = 1 << 28;

template <int N> struct alignas(32) LaneScores : std::array<Score, N> {
  template <class Compute> static LaneScores from(Compute compute) {
    LaneScores result;
    for (int i = 0; i < N; i++)
      result[i] = compute(i);
    return result;
  }

  static LaneScores filled(Score score) {
    return from([&](int) { return score; });
  }

  // INSIDE at the lanes in PLACES, and infinite at the others.
  static LaneScores only(PlaceSet places, Score inside) {
    static constexpr auto bits = [] {
      std::array<uint32_t, N> table{};
      for (int i = 0; i < N; i++)
        table[i] = 1U << i;
      return table;
    }();
    const auto lanes = static_cast<uint32_t>(places);
    return from([&](int i) { return (lanes & bits[i]) != 0 ? inside : infinite; });
  }
};

constexpr Score lesser(Score a, Score b) { return a < b ? a : b; }

template <int N, class Compute> Score least(Compute compute) {
  Score result = 2 * infinite;
  for (int i = 0; i < N; i++)
    result = lesser(result, compute(i));
  return result;
}

// A score for each place.
template <int N> struct PlaceScores {
  LaneScores<N> lanes;
  Score memory;

  static PlaceScores only(PlaceSet places, Score inside) {
    return {LaneScores<N>::only(places, inside), places & memory_only ? inside : infinite};
  }

  Score operator[](Place place) const { return place == in_memory ? memory : lanes[place]; }

  // Lowers the scores of PLACES to SCORE.
  void offer(PlaceSet places, Score score) {
    const PlaceScores offered = only(places, score);
    lanes = LaneScores<N>::from([&](int i) { return lesser(lanes[i], offered.lanes[i]); });
    memory = lesser(memory, offered.memory);
  }

  Score minimum() const {
    return lesser(memory, least<N>([&](int i) { return lanes[i]; }));
  }

  PlaceScores operator+(const PlaceScores &other) const {
    return {LaneScores<N>::from([&](int i) { return lesser(lanes[i] + other.lanes[i], infinite); }),
            lesser(memory + other.memory, infinite)};
  }
};

// A score for each state.
template <int N> struct Message {
  LaneScores<N> dirty;
  LaneScores<N> saved;
  Score memory;

  // Admits STATE alone.
  static Message certain(State state) {
    const PlaceSet lane = state.in_register() ? place_bit(state.place) : 0;
    return {LaneScores<N>::only(state.saved ? 0 : lane, 0),
            LaneScores<N>::only(state.saved ? lane : 0, 0), lane ? infinite : 0};
  }

  // The states State::at (place).
  static Message written(const PlaceScores<N> &places) {
    return {places.lanes, LaneScores<N>::filled(infinite), places.memory};
  }

  static Message either(const PlaceScores<N> &places) {
    return {places.lanes, places.lanes, places.memory};
  }

  PlaceScores<N> as_written() const { return {dirty, memory}; }

  template <class Combine> Message zip(const Message &other, Combine combine) const {
    return {LaneScores<N>::from([&](int i) { return combine(dirty[i], other.dirty[i]); }),
            LaneScores<N>::from([&](int i) { return combine(saved[i], other.saved[i]); }),
            combine(memory, other.memory)};
  }

  Message operator+(const Message &other) const {
    return zip(other, [](Score a, Score b) { return lesser(a + b, infinite); });
  }

  friend Message lesser(const Message &a, const Message &b) {
    return a.zip(b, [](Score x, Score y) { return lesser(x, y); });
  }

  // The scores above the least, divided among PARTS.
  Message share(int parts) const {
    const Score floor = lesser(memory, least<N>([&](int i) { return lesser(dirty[i], saved[i]); }));
    if (parts <= 2)
      return zip(*this,
                 [&](Score a, Score) { return a >= infinite ? a : (a - floor) >> (parts - 1); });
    return zip(*this, [&](Score a, Score) { return a >= infinite ? a : (a - floor) / parts; });
  }
};

// A kind's transfer costs, laid out by lane.
struct KindTables {
  using Row = LaneScores<max_lanes>;

  explicit KindTables(const Kind &kind) : banks(kind.bank_count()) {
    for (int i = 0; i < max_lanes; i++) {
      const bool real = i < std::ssize(kind.lanes());
      const Lane lane = real ? kind.lanes()[i] : Lane{};
      load[i] = lane.load;
      store[i] = lane.store;
      rank[i] = lane.rank;
      for (int bank = 0; bank < max_banks; bank++) {
        outside[bank][i] = real && lane.bank == bank ? 0 : infinite;
        from_bank[bank][i] = kind.moves()[bank][lane.bank];
        to_bank[bank][i] = kind.moves()[lane.bank][bank];
      }
      padding[i] = real ? 0 : infinite;
    }
  }

  Row load{};
  Row store{};
  Row rank{};
  Row padding{};
  std::array<Row, max_banks> outside{};
  std::array<Row, max_banks> from_bank{};
  std::array<Row, max_banks> to_bank{};
  int banks;
};

// Kind::transfer_cost applied to a whole message in time linear in the lanes.
template <int N> struct Transfer {
  using Lanes = LaneScores<N>;

  const KindTables &kind;
  Score unit;
  Score load_extra;  // Added to each load.
  Score store_extra; // Added to each store.

  // The best score in each state after the crossbar, given the scores BEFORE it.
  Message<N> forward(const Message<N> &before) const {
    const Lanes stored =
        Lanes::from([&](int i) { return lesser(before.saved[i], before.dirty[i] + store(i)); });
    const Score memory = lesser(before.memory, least<N>([&](int i) { return stored[i]; }));
    Lanes saved = Lanes::from([&](int i) { return lesser(stored[i], memory + load(i)); });
    Lanes dirty = before.dirty;
    for (int bank = 0; bank < kind.banks; bank++) {
      saved = with_moves(saved, stored, bank, kind.from_bank[bank]);
      dirty = with_moves(dirty, before.dirty, bank, kind.from_bank[bank]);
    }
    return {Lanes::from([&](int i) { return lesser(dirty[i], saved[i]) | kind.padding[i]; }),
            Lanes::from([&](int i) { return saved[i] | kind.padding[i]; }), memory};
  }

  // The best score from each state before the crossbar, given the scores AFTER it.
  Message<N> backward(const Message<N> &after) const {
    const Lanes any = Lanes::from([&](int i) { return lesser(after.dirty[i], after.saved[i]); });
    const Score memory = lesser(after.memory, least<N>([&](int i) { return any[i] + load(i); }));
    Lanes saved = Lanes::from([&](int i) { return lesser(any[i], memory); });
    Lanes dirty = after.dirty;
    for (int bank = 0; bank < kind.banks; bank++) {
      saved = with_moves(saved, any, bank, kind.to_bank[bank]);
      dirty = with_moves(dirty, after.dirty, bank, kind.to_bank[bank]);
    }
    return {
        Lanes::from([&](int i) { return lesser(dirty[i], saved[i] + store(i)) | kind.padding[i]; }),
        Lanes::from([&](int i) { return saved[i] | kind.padding[i]; }), memory};
  }

private:
  Score load(int lane) const { return kind.load[lane] * unit + load_extra; }
  Score store(int lane) const { return kind.store[lane] * unit + store_extra; }

  // SCORES, or the best of OTHER_END in BANK plus a move where that is less.
  Lanes with_moves(const Lanes &scores, const Lanes &other_end, int bank,
                   const KindTables::Row &move) const {
    const Score best = least<N>([&](int i) { return other_end[i] + kind.outside[bank][i]; });
    return Lanes::from([&](int i) { return lesser(scores[i], best + move[i] * unit); });
  }
};

} // namespace ra2ise
