#include "model/arguments.h"

#include <gtest/gtest.h>

namespace ra2ise {
namespace {

TEST(Arguments, KeepsANumberInItsRange) {
  int effort = 1;
  Arguments arguments;
  arguments.add_number("effort", "work", effort, 0, 3);
  EXPECT_FALSE(arguments.set("effort", "3"));
  for (const char *bad : {"4", "-1", "", "2x", "99999999999999999999"})
    EXPECT_TRUE(arguments.set("effort", bad)) << bad;
  EXPECT_EQ(effort, 3);
}

TEST(Arguments, SetsOneBitForEachName) {
  unsigned bits = 0;
  Arguments arguments;
  arguments.add_set("disable", "levers", bits, {"a", "b", "c"});
  EXPECT_FALSE(arguments.set("disable", "c,a"));
  EXPECT_EQ(bits, 5U);
  EXPECT_TRUE(arguments.set("disable", "a,d"));
}

TEST(Arguments, ListsTheKeysWhenOneIsUnknown) {
  bool flag = false;
  Arguments arguments;
  arguments.add_flag("stress", "take registers away", flag);
  EXPECT_NE(arguments.set("strass", "").value_or("").find("stress"), std::string::npos);
}

} // namespace
} // namespace ra2ise
