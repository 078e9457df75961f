// annotate-sizes: comments in the assembly that give the size of each function and insn according
// to the tables. contrib/check-sizes holds them against the assembler.
#include "target/sizes.h"

#include "gcc/options.h"
#include "gcc/pass.h"

#include "target/sizes-layout.h"

#include "output.h"

namespace ra2ise {
namespace {

bool annotate_sizes = false;

// The layout of the function that "final" is writing, if it is annotated.
std::optional<Layout> layout;
int layout_owner = 0;

decltype(targetm.asm_out.final_postscan_insn) target_postscan = nullptr;

const char *kind_of(const rtx_insn *insn) {
  return JUMP_P(insn) || (CALL_P(insn) && SIBLING_CALL_P(insn)) ? "branch" : "insn";
}

const char *name_of(const rtx_insn *insn) {
  return INSN_CODE(insn) < 0 ? "asm" : get_insn_name(INSN_CODE(insn));
}

void write_comment(const char *kind, int bytes, const char *name) {
  // An assembler that has been promised tidy input takes comments only where it expects an asm.
  if (targetm.asm_file_start_app_off)
    app_enable();
  fprintf(asm_out_file, "%s ra2ise %s %d %s\n", ASM_COMMENT_START, kind, bytes, name);
  app_disable();
}

// Runs after "final" has written INSN.
void annotate_insn(FILE *file, rtx_insn *insn, rtx *operands, int count) {
  if (target_postscan)
    target_postscan(file, insn, operands, count);
  if (!layout || layout_owner != current_function_funcdef_no)
    return;
  if (const std::optional<int> bytes = layout->bytes(insn))
    write_comment(kind_of(insn), *bytes, name_of(insn));
}

void annotate_function() {
  if (!annotate_sizes)
    return;
  if (targetm.asm_out.final_postscan_insn != annotate_insn) {
    target_postscan = targetm.asm_out.final_postscan_insn;
    targetm.asm_out.final_postscan_insn = annotate_insn;
  }
  layout.emplace();
  layout_owner = current_function_funcdef_no;
  write_comment("function", layout->total_bytes(),
                targetm.strip_name_encoding(get_fnname_from_decl(current_function_decl)));
}

} // namespace

void register_size_passes() {

  arguments().add_flag("annotate-sizes", "write each insn's size into the assembly as a comment",
                       annotate_sizes);
  add_pass({"*ra2ise_sizes", annotate_function, PASS_POS_INSERT_BEFORE, "final"});
}

} // namespace ra2ise
