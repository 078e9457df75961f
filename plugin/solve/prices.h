// What the methods that set Lagrangian prices have in common.
#pragma once

#include "solve/relaxation.h"

#include <functional>
#include <memory>

namespace ra2ise {

// What a solution may use. Charges are left out of the relaxation, because the convex hull of a
// fixed charge is a poor bound. Each way to pay them is a quota of its own instead.
struct Quota {
  std::array<int, max_classes> registers{};
  bool slots = true;
};

// An exact evaluation of the relaxation at some prices, which bounds every quota at once.
struct Certificate {
  int64_t paths_and_tables = 0;
  std::array<int64_t, max_classes> register_worth{}; // The sum of a class's prices over all rows.
  bool slots = true;                                 // It holds for quotas that allow slots too.

  // An amount that no solution within QUOTA gets below, charges aside.
  int64_t bound(const Quota &quota) const {
    int64_t amount = paths_and_tables;
    for (int index = 0; index < max_classes; index++)
      amount -= register_worth[index] * quota.registers[index];
    return quota.slots && !slots ? 0 : amount;
  }
};

// What prices say about a node.
struct Advice {
  ClassAmounts rent{};       // The price of the registers that it would take in each class.
  int choice = memory_class; // With SAVED, the state of its stop that the relaxation prefers.
  bool saved = true;
};

class PriceMethod {
public:
  // Takes a certificate, and says whether better prices are still wanted.
  using Witness = std::function<bool(const Certificate &)>;

  virtual ~PriceMethod() = default;

  // Seeks prices for QUOTA in at most about SWEEPS passes over the function and back. GOAL is an
  // amount that the bound is not expected to pass. Returns the number of sweeps made.
  virtual int run(const Quota &quota, int sweeps, int64_t goal, const Witness &witness) = 0;

  // By node, at the prices of the last run. May spend SWEEPS on making the choices agree with each
  // other, and each SEED breaks ties in another way.
  virtual std::vector<Advice> advice(int sweeps, uint64_t seed) = 0;
};

// Smoothed block-coordinate ascent. RELAXATION must outlive the result, here and below.
std::unique_ptr<PriceMethod> make_ascent(const Relaxation &relaxation);

// Koes's method: subgradient steps of Polyak's length.
std::unique_ptr<PriceMethod> make_subgradient(const Relaxation &relaxation);

// An instance of METHOD with no more classes than RELAXATION needs.
template <template <int> class Method>
std::unique_ptr<PriceMethod> make_fitting(const Relaxation &relaxation) {
  if (relaxation.classes.count() <= max_classes / 2)
    return std::make_unique<Method<max_classes / 2>>(relaxation);
  return std::make_unique<Method<max_classes>>(relaxation);
}

} // namespace ra2ise
