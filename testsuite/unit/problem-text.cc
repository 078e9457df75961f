// The text format keeps a problem whole, and damage to it never gets past the reader unnoticed.
#include "generator.h"

#include "model/problem-text.h"
#include "solve/random.h"
#include "solve/solver.h"

#include <gtest/gtest.h>

namespace ra2ise {
namespace {

std::string text_of(const Problem &problem) {
  std::ostringstream out;
  write_problem(out, problem);
  return out.str();
}

Problem parse(const std::string &text) {
  std::istringstream in(text);
  return read_problem(in, "f");
}

std::string complaint_about(const std::string &text) {
  try {
    parse(text);
  } catch (const std::runtime_error &error) {
    return error.what();
  }
  return "";
}

TEST(ProblemText, ReadingBackGivesTheSameAnswer) {
  for (int seed = 0; seed < 20; seed++) {
    const Problem problem = generate_problem(seed, {.weights = seed % 2 == 0});
    const Problem copy = parse(text_of(problem));
    EXPECT_EQ(text_of(copy), text_of(problem));
    EXPECT_EQ(solve(Network(copy), {}).solution, solve(Network(problem), {}).solution);
  }
}

TEST(ProblemText, ComplaintsNameTheLine) {
  const std::string head = "ra2ise-problem 1\nframe-charge 0\n";
  const std::string block = "values\nblocks 1\nblock 1 0\ninsn -1\n";
  EXPECT_EQ(complaint_about(head + block + "insn -1\nend\n"), "");
  EXPECT_EQ(complaint_about(""), "f:1: expected 'ra2ise-problem'");
  EXPECT_EQ(complaint_about("ra2ise-problem 2\n"), "f:1: only version 1 can be read");
  EXPECT_EQ(complaint_about("ra2ise-problem 1 1\n"), "f:1: there is too much on the line");
  EXPECT_EQ(complaint_about(head + "values 0\n"), "f:3: a kind is out of range");
  EXPECT_EQ(complaint_about(head + "tile\nform x\n"), "f:4: expected a cost");
  EXPECT_EQ(complaint_about(head + block + "insn -1\n"), "f:8: expected 'end'");
  EXPECT_EQ(complaint_about(head + "tile\nform 1 3\n" + block + "insn 0\n"),
            "f:9: the operands do not match the tile");
}

TEST(ProblemText, DamageIsRefusedOrHarmless) {
  const std::string text = text_of(generate_problem(1, {.blocks = 3, .values = 4}));
  const std::string_view characters = "0123456789 -x\n";
  Random random;
  int refused = 0;
  for (int trial = 0; trial < 400; trial++) {
    std::string damaged = text;
    damaged[random.below(text.size())] = characters[random.below(characters.size())];
    if (complaint_about(damaged).starts_with("f:")) {
      refused++;
      continue;
    }
    const Problem problem = parse(damaged);
    const Network network(problem);
    EXPECT_EQ(find_violation(network, solve(network, {.effort = 0}).solution), std::nullopt);
  }
  EXPECT_GT(refused, 200);
}

} // namespace
} // namespace ra2ise
