// gentiles TABLE... > tiles.cc: compiles tile tables to C++. docs/tiles.md describes the language.
#include "compiler.h"

#include <iostream>
#include <set>
#include <span>

namespace gentiles {
namespace {

// (define_branches (FIELD NUMBER)...) gives the fields of BranchSizes, in order.
std::string compile_branches(const Expression &definition) {
  std::string text = "const BranchSizes branch_sizes = {";
  for (const Expression &field : std::span(definition.items).subspan(1)) {
    if (field.items.size() != 2)
      throw TableError(field, "expected (FIELD NUMBER)");
    text += line_directive(field) + "." + field.head() + " = " + field.items[1].text + ",";
  }
  return text + "};\n";
}

// (define_padding "NAME" "CONDITION") becomes one term of a disjunction.
std::string compile_padding(const Expression &definition) {
  if (definition.items.size() != 3)
    throw TableError(definition, "expected (define_padding \"NAME\" \"CONDITION\")");
  return line_directive(definition) + "(name == \"" + definition.items[1].text + "\" && (" +
         definition.items[2].text + ")) || ";
}

void compile(std::span<char *> files, std::ostream &output) {
  output << "// Made by gentiles. Do not edit.\n"
            "#include \"select/branch-sizes.h\"\n"
            "#include \"select/formulas.h\"\n"
            "namespace ra2ise::selection {\n"
            "using namespace formulas;\n";
  std::string tiles;
  std::string padding;
  std::set<std::string> names;
  for (const char *file : files)
    for (const Expression &definition : read_table(file)) {
      if (definition.head() == "define_branches") {
        output << compile_branches(definition);
        continue;
      }
      if (definition.head() == "define_padding") {
        padding += compile_padding(definition);
        continue;
      }
      if (definition.head() != "define_tile")
        throw TableError(definition, "expected define_tile, define_branches or define_padding");
      tiles += compile_tile(definition, "tile_" + std::to_string(names.size()), output) + ",\n";
      if (!names.insert(definition.items[1].text).second)
        throw TableError(definition, "another tile is named '" + definition.items[1].text + "'");
    }
  output << "constexpr Tile all_tiles[] = {\n"
         << tiles << "};\n"
         << "const std::span<const Tile> tiles = all_tiles;\n"
         << "bool is_padding([[maybe_unused]] std::string_view name) { return " << padding
         << "false; }\n"
         << "} // namespace ra2ise::selection\n";
}

} // namespace
} // namespace gentiles

int main(int argc, char **argv) {
  if (argc < 2) {
    std::cerr << "usage: gentiles TABLE... > FILE.cc\n";
    return 2;
  }
  try {
    gentiles::compile(std::span(argv + 1, argc - 1), std::cout);
  } catch (const gentiles::TableError &error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
  return 0;
}
