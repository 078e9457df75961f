// The ways to pay for saved registers and for a frame.
#pragma once

#include "solve/prices.h"

namespace ra2ise {

struct PricedQuota {
  Quota quota;
  int64_t charges = 0;
};

// Quotas such that every solution of PROBLEM keeps within one whose charges it pays at least.
// The most generous comes first.
std::vector<PricedQuota> list_quotas(const Problem &problem, const RegisterClasses &classes);

// The registers to stay out of in order to keep within QUOTA at its charges.
RegSet regs_beyond(const Quota &quota, const Problem &problem, const RegisterClasses &classes);

} // namespace ra2ise
