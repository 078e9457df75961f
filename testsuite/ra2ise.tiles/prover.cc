// A plugin that writes a C program to standard output. For each sequence of each tile, the program
// runs some random instances on the machine and compares the results with the pattern's meaning,
// and the assembled size with the size that the tiler counts on.
#include "trial.h"

#include "select/effects.h"
#include "select/price.h"

#include "gcc/pass.h"

#include "output.h"

namespace ra2ise::selection::prover {
namespace {

constexpr int cases_per_sequence = 10;
constexpr int most_trials = 40000;

// The assembly text of PATTERN, or nothing if GCC would have to split it first.
std::optional<std::string> text_of(rtx pattern) {
  start_sequence();
  rtx_insn *insn = emit(pattern, false);
  end_sequence();
  extract_constrain_insn(insn);
  current_output_insn = insn;

  char *buffer = nullptr;
  size_t size = 0;
  FILE *real_file = std::exchange(asm_out_file, open_memstream(&buffer, &size));
  const char *format = INSN_CODE(insn) < 0 ? ASM_OPERANDS_TEMPLATE(extract_asm_operands(pattern))
                                           : get_insn_template(INSN_CODE(insn), insn);
  const bool is_whole = !format || strcmp(format, "#") != 0;
  if (format && is_whole)
    output_asm_insn(format, recog_data.operand);
  // This is where m68k learns which tests it can leave out.
  if (INSN_CODE(insn) >= 0 && targetm.asm_out.final_postscan_insn)
    targetm.asm_out.final_postscan_insn(asm_out_file, insn, recog_data.operand,
                                        recog_data.n_operands);
  fclose(std::exchange(asm_out_file, real_file));
  const std::string text(buffer, size);
  free(buffer);
  return is_whole ? std::optional(text) : std::nullopt;
}

// TEXT as the inside of a C string for an asm, in which every branch goes to its end.
std::string quoted(const std::string &text) {
  std::string result;
  for (size_t i = 0; i < text.size(); i++) {
    if (text.compare(i, 2, ".L") == 0) {
      result += "7f";
      i = text.find_first_not_of("0123456789", i + 2) - 1;
    } else if (text[i] == '\n') {
      result += "\\n";
    } else {
      result += text[i] == '%' ? "%%" : std::string(1, text[i]);
    }
  }
  return result;
}

// A branch that shows something of the flags which the trial's pattern sets, if it sets any.
rtx branch_on_flags(Trial &trial, Dice &dice) {
  constexpr std::array tests = {EQ, NE, LT, GT, LTU, GTU};
  for (rtx statement : trial.statements) {
    rtx flags = SET_DEST(statement);
    if (GET_CODE(SET_SRC(statement)) != COMPARE)
      continue;
    // One mode serves signed and unsigned tests only where there is a single flags register.
    const size_t valid = GET_MODE(flags) != CCmode                ? 2
                         : targetm.flags_regnum == INVALID_REGNUM ? 4
                                                                  : 6;
    const bool is_unsigned = std::string_view(GET_MODE_NAME(GET_MODE(flags))) == "CCUNS";
    const rtx_code test = tests[is_unsigned ? tests.size() - 1 - dice.below(2) : dice.below(valid)];
    rtx condition = gen_rtx_fmt_ee(test, VOIDmode, flags, const0_rtx);
    rtx label = gen_rtx_LABEL_REF(VOIDmode, gen_label_rtx());
    rtx branch = gen_rtx_SET(pc_rtx, gen_rtx_IF_THEN_ELSE(VOIDmode, condition, label, pc_rtx));
    trial.after.execute(branch);
    return branch;
  }
  return nullptr;
}

// A register that plays no part, and so can show whether a branch was taken.
rtx idle_register(const Trial &trial, const Instance &instance) {
  for (const auto &entry : trial.before.registers) {
    auto mentions_it = [&](const_rtx pattern) {
      bool found = false;
      for_each_register(pattern, [&](unsigned regno) { found |= regno == entry.first; });
      return found;
    };
    if (std::ranges::none_of(trial.statements, mentions_it) &&
        std::ranges::none_of(instance.patterns, mentions_it))
      return gen_rtx_REG(word_mode, entry.first);
  }
  return nullptr;
}

// The bits of REGNO that INSTANCE must leave as the pattern would.
Bits checked_bits(unsigned regno, const Trial &trial, const Instance &instance) {
  auto is_it = [&](const_rtx reg) { return reg && REG_P(reg) && REGNO(reg) == regno; };
  const bool is_written = std::ranges::any_of(
      instance.patterns, [&](rtx pattern) { return reg_set_p(regno_reg_rtx[regno], pattern); });

  for (rtx statement : trial.statements) {
    rtx dest = SET_DEST(statement);
    if (is_it(dest) && (is_written || statement == trial.statements.back()))
      return GET_MODE_MASK(GET_MODE(dest)) &
             std::ranges::find(trial.operands, dest, &Operand::x)->needed;
    if (is_it(dest))
      return 0;
  }
  return is_written ? 0 : GET_MODE_MASK(word_mode);
}

void print_memory(const char *macro, const Machine &machine) {
  printf("  %s(\"", macro);
  for (const uint8_t byte : machine.memory)
    printf("\\x%02x", byte);
  printf("\");\n");
}

// Prints the test of INSTANCE, and returns whether it could.
bool print_case(const std::string &name, Trial &trial, const Instance &instance, Dice &dice) {
  static int count = 0;
  std::string text;
  const int bytes = instance.bytes();
#ifdef CC_STATUS_INIT
  CC_STATUS_INIT;
#endif
  for (rtx pattern : instance.patterns) {
    const std::optional<std::string> one = text_of(pattern);
    if (!one)
      return false;
    text += *one;
  }
  // An insn that has its own comparison may find the condition codes set already.
  const bool is_exact = !COMPARISON_P(SET_SRC(trial.statements.back())) && !trial.after.taken;
  std::string epilogue;
  if (rtx branch = branch_on_flags(trial, dice))
    epilogue = text_of(branch).value();
  if (trial.after.taken) {
    rtx witness = idle_register(trial, instance);
    if (!witness)
      return false;
    epilogue += text_of(gen_rtx_SET(witness, const0_rtx)).value();
    trial.before.registers[REGNO(witness)] = 1;
    trial.after.registers[REGNO(witness)] = *trial.after.taken ? 1 : 0;
  }

  printf("CASE(%d, \"%s\", \"%s\")\n", count++, name.c_str(), quoted(text).c_str());
  print_memory("FILL", trial.before);
  std::string variables;
  for (const auto &[regno, content] : trial.before.registers) {
    printf("  REGISTER(%u, 0x%lx);\n", regno, content & GET_MODE_MASK(word_mode));
    variables += ", \"+r\"(r" + std::to_string(regno) + ")";
  }
  printf("  RUN(%d, %d, \"%s\", \"%s\"%s);\n", bytes, is_exact, quoted(text).c_str(),
         quoted(epilogue).c_str(), variables.c_str());
  for (const auto &[regno, content] : trial.after.registers) {
    const Bits checked = checked_bits(regno, trial, instance);
    printf("  EXPECT(%u, 0x%lx, 0x%lx);\n", regno, checked, content & checked);
  }
  print_memory("EXPECT_MEMORY", trial.after);
  printf("END\n");
  return true;
}

bool has_meaning_here(const Tile &tile) {
  return std::ranges::none_of(std::span(tile.pattern, tile.pattern->size), [](const Node &node) {
    return node.mode == VOIDmode ? node.form == Form::any : tracked_width(node.mode) == 0;
  });
}

void prove(const Tile &tile, const Sequence &sequence, Dice &dice) {
  const std::string name =
      tile.name + ("/" + std::to_string(&sequence - tile.sequences.data() + 1));
  int cases = 0;
  for (int i = 0; i < most_trials && cases < cases_per_sequence; i++) {
    Trial trial(tile, dice);
    if (!trial.is_valid)
      continue;
    const std::vector<Instance> instances =
        instantiate(tile, sequence, trial.operands, trial.surroundings());
    if (!instances.empty() &&
        print_case(name, trial, instances[dice.below(instances.size())], dice))
      cases++;
  }
  printf("// %s %s\n", cases > 0 ? "tried" : "untried", name.c_str());
}

// The known bits of an operation must be true of its result, whatever is known of its operands.
void prove_facts(Dice &dice) {
  constexpr std::array codes = {AND, IOR, XOR, PLUS, MINUS, MULT, ASHIFT, LSHIFTRT, ASHIFTRT};
  constexpr int trials = 200000;
  constexpr int width = 32;
  for (int i = 0; i < trials; i++) {
    const rtx_code code = codes[dice.below(codes.size())];
    const std::array numbers = {dice.number(), dice.number()};
    const std::array facts = {dice.fact_about(numbers[0], width),
                              dice.fact_about(numbers[1], width)};
    const_rtx result = Machine().value(
        gen_rtx_fmt_ee(code, SImode, GEN_INT(numbers[0]), GEN_INT(numbers[1])), SImode);
    const Fact claim = known_bits(code, width, facts);
    if (result && ((UINTVAL(result) & claim.zeros) != 0 || (~UINTVAL(result) & claim.ones) != 0 ||
                   sext_hwi(INTVAL(result), claim.signed_bits) != INTVAL(result)))
      error("wrong known bits for %s of %wd and %wd", GET_RTX_NAME(code), numbers[0], numbers[1]);
  }
}

void prove_all() {
  Dice dice;
  prove_facts(dice);
  printf("#include \"proof.h\"\n");
  for (const Tile &tile : tiles)
    for (const Sequence &sequence : has_meaning_here(tile) ? tile.sequences : std::span<Sequence>())
      prove(tile, sequence, dice);
}

} // namespace
} // namespace ra2ise::selection::prover

#define EXPORTED __attribute__((visibility("default")))

EXPORTED int plugin_is_GPL_compatible;

extern "C" EXPORTED int plugin_init(plugin_name_args *, plugin_gcc_version *) {
  ra2ise::add_pass(
      {"prove_tiles", ra2ise::selection::prover::prove_all, PASS_POS_INSERT_BEFORE, "bbro"});
  return 0;
}
