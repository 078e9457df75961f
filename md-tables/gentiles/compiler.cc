#include "compiler.h"

#include <algorithm>
#include <map>
#include <set>
#include <span>

namespace gentiles {
namespace {

using Kind = Expression::Kind;

constexpr size_t most_names = 16;

// The operand forms of a pattern, and their names in C++.
const std::map<std::string, std::string> operand_forms = {
    {"reg", "reg"},     {"flags", "flags"}, {"mem", "mem"}, {"rm", "reg_or_mem"},
    {"int", "integer"}, {"label", "label"}, {"any", "any"}};

// The rtx codes that a table may use, and how many operands each takes.
const std::map<std::string, size_t> operations = {
    {"pc", 0},          {"neg", 1},      {"not", 1},          {"zero_extend", 1},
    {"sign_extend", 1}, {"subreg", 1},   {"clobber", 1},      {"strict_low_part", 1},
    {"set", 2},         {"plus", 2},     {"minus", 2},        {"mult", 2},
    {"and", 2},         {"ior", 2},      {"xor", 2},          {"ashift", 2},
    {"lshiftrt", 2},    {"ashiftrt", 2}, {"rotate", 2},       {"rotatert", 2},
    {"compare", 2},     {"eq", 2},       {"ne", 2},           {"lt", 2},
    {"ge", 2},          {"parallel", 2}, {"zero_extract", 3}, {"sign_extract", 3},
    {"if_then_else", 3}};

struct Node {
  std::string form;
  std::string code = "UNKNOWN";
  std::string mode = "VOID";
  size_t name = 0;
  std::string formula = "nullptr";
  std::string text = "nullptr";
  std::vector<Node> children = {};

  [[nodiscard]] size_t size() const {
    size_t total = 1;
    for (const Node &child : children)
      total += child.size();
    return total;
  }
};

void write_node(const Node &node, std::ostream &output) {
  output << "  {Form::" << node.form << ", " << node.code << ", E_" << node.mode << "mode, "
         << node.name << ", " << node.size() << ", " << node.formula << ", " << node.text << "},\n";
  for (const Node &child : node.children)
    write_node(child, output);
}

bool consists_of(const Expression &word, const char *characters) {
  return word.kind == Kind::word && word.text.find_first_not_of(characters) == std::string::npos;
}

// Splits the head of "(plus:SI ...)".
std::pair<std::string, std::string> code_and_mode(const Expression &list) {
  const std::string head = list.head();
  const size_t colon = head.find(':');
  if (colon == std::string::npos)
    return {head, "VOID"};
  const std::string mode = head.substr(colon + 1);
  if (!std::set<std::string>{"QI", "HI", "SI", "DI"}.contains(mode) && !mode.starts_with("CC"))
    throw TableError(list, "unknown mode '" + mode + "'");
  return {head.substr(0, colon), mode};
}

// The arguments of LIST, which must have the KINDS given.
std::span<const Expression> arguments(const Expression &list, const std::vector<Kind> &kinds,
                                      const std::string &usage) {
  const std::span<const Expression> given = std::span(list.items).subspan(1);
  if (!std::ranges::equal(given, kinds, {}, &Expression::kind))
    throw TableError(list, "expected (" + list.head() + " " + usage + ")");
  return given;
}

// The word in (KEY WORD), which must be one of CHOICES.
std::string choice(const Expression &list, const std::set<std::string> &choices) {
  std::string usage;
  for (const std::string &word : choices)
    usage += (usage.empty() ? "" : "|") + word;
  std::string word = arguments(list, {Kind::word}, usage)[0].text;
  if (!choices.contains(word))
    throw TableError(list, "expected (" + list.head() + " " + usage + ")");
  return word;
}

// The names of one tile, or of one of its sequences.
class Scope {
public:
  Node pattern(const Expression &match) {
    if (match.items.size() < 2)
      throw TableError(match, "a pattern needs a statement");
    Node list = {"list"};
    for (const Expression &statement : std::span(match.items).subspan(1)) {
      if (statement.head() != "set")
        throw TableError(statement, "each statement of a pattern must be a 'set'");
      list.children.insert(list.children.begin(), pattern_tree(statement));
    }
    return list;
  }

  Node step(const Expression &list) {
    const auto [code, mode] = code_and_mode(list);
    Node node = {code, "UNKNOWN", mode};
    if (code == "when") {
      node.formula = formula(arguments(list, {Kind::string}, "\"FORMULA\"")[0]);
    } else if (code == "let" || code == "value") {
      const auto given = arguments(list, {Kind::word, Kind::string}, "NAME \"FORMULA\"");
      node.formula = formula(given[1]);
      declare(given[0], node);
    } else if (code == "scratch" || code == "holding") {
      const auto given = arguments(list, {Kind::word, Kind::string}, "NAME \"CONSTRAINT\"");
      node.text = '"' + given[1].text + '"';
      declare(given[0], node);
    } else if (code == "relative") {
      const auto given = arguments(list, {Kind::word, Kind::word}, "NAME OPERAND");
      node.children.push_back(sequence_tree(given[1]));
      declare(given[0], node);

    } else if (code == "asm") {
      return assembly(list);
    } else if (code == "set" || code == "parallel") {
      return sequence_tree(list);
    } else {
      throw TableError(list, "expected an insn, when, let, value, scratch, holding or relative");
    }
    return node;
  }

private:
  Node assembly(const Expression &list) {
    const auto given = arguments(list, {Kind::string, Kind::list, Kind::list, Kind::string},
                                 "\"TEMPLATE\" (OUTPUT...) (INPUT...) \"BYTES\"");
    Node node = {"assembly", "UNKNOWN", "VOID", 0, formula(given[3]), '"' + given[0].text + '"'};
    for (const Expression &operands : given.subspan(1, 2)) {
      Node &group = node.children.emplace_back(Node{"list"});
      for (const Expression &operand : operands.items)
        group.children.push_back(sequence_tree(operand));
    }
    return node;
  }

  void declare(const Expression &word, Node &node) {
    const std::set<std::string> modeless = {"integer", "label", "test", "let", "flags", "any"};
    if (node.mode == "VOID" && !modeless.contains(node.form))
      throw TableError(word, "'" + word.text + "' needs a mode");
    if (!consists_of(word, "abcdefghijklmnopqrstuvwxyz_"))
      throw TableError(word, "'" + word.text + "' is not a name");
    if (m_names.size() == most_names)
      throw TableError(word, "too many names in one tile");
    node.name = m_names.size();
    if (!m_names.emplace(word.text, node).second)
      throw TableError(word, "'" + word.text + "' is declared twice");
  }

  [[nodiscard]] const Node &find(const Expression &word) const {
    if (!m_names.contains(word.text))
      throw TableError(word, "'" + word.text + "' is not declared");
    return m_names.at(word.text);
  }

  // A function of the operands. Integers are numbers in it, and 'quotes' stand for "quotes".
  [[nodiscard]] std::string formula(const Expression &source) const {
    std::string text = "[]([[maybe_unused]] const Operands &operands) -> Word {";
    for (const auto &[name, node] : m_names) {
      const bool is_number = node.form == "integer" || node.form == "let" || node.form == "test";
      text += " [[maybe_unused]] const auto &" + name + " = operands[" + std::to_string(node.name) +
              (is_number ? "].number;" : "];");
    }
    std::string body = source.text;
    std::ranges::replace(body, '\'', '"');
    return text + line_directive(source) + "return " + body + "; }";
  }

  static bool is_number(const Expression &tree) { return consists_of(tree, "-0123456789"); }

  [[nodiscard]] Node number(const Expression &tree) const {
    return {"number", "UNKNOWN", "VOID", 0, formula(tree)};
  }

  template <class Subtree> Node operation(const Expression &tree, Subtree subtree) {
    auto [code, mode] = code_and_mode(tree);
    if (!operations.contains(code))
      throw TableError(tree, "unknown operation '" + code + "'");
    if (tree.items.size() != operations.at(code) + 1 && code != "parallel")
      throw TableError(tree,
                       "'" + code + "' takes " + std::to_string(operations.at(code)) + " operands");
    std::ranges::transform(code, code.begin(), ::toupper);
    Node node = {"operation", code, mode};
    for (const Expression &item : std::span(tree.items).subspan(1))
      node.children.push_back((this->*subtree)(item));
    return node;
  }

  static const Expression &test_name(const Expression &tree) {
    if (tree.items.size() != 4 || tree.items[1].kind != Kind::word)
      throw TableError(tree, "expected (test NAME OPERAND OPERAND)");
    return tree.items[1];
  }

  Node pattern_tree(const Expression &tree) {
    if (is_number(tree))
      return number(tree);
    if (tree.kind == Kind::string)
      throw TableError(tree, "a pattern has no formulas: use (int NAME) and 'when'");
    if (tree.kind == Kind::word)
      return find(tree);
    const auto [code, mode] = code_and_mode(tree);
    if (code == "test") {
      Node node = {"test", "UNKNOWN", mode};
      declare(test_name(tree), node);
      node.children = {pattern_tree(tree.items[2]), pattern_tree(tree.items[3])};
      return node;
    }
    if (code == "part" && tree.items.size() == 2)
      return {"part", "UNKNOWN", mode, 0, "nullptr", "nullptr", {pattern_tree(tree.items[1])}};
    if (!operand_forms.contains(code))
      return operation(tree, &Scope::pattern_tree);
    Node node = {operand_forms.at(code), "UNKNOWN", mode};
    declare(arguments(tree, {Kind::word}, "NAME")[0], node);
    return node;
  }

  Node sequence_tree(const Expression &tree) {
    if (tree.kind == Kind::string || is_number(tree))
      return number(tree);
    if (tree.kind == Kind::word)
      return {"name", "UNKNOWN", "VOID", find(tree).name};
    const auto [code, mode] = code_and_mode(tree);
    Node node = {code, "UNKNOWN", mode};
    if (code == "test") {
      node.name = find(test_name(tree)).name;
      node.children = {sequence_tree(tree.items[2]), sequence_tree(tree.items[3])};
    } else if (code == "low") {
      node.children = {sequence_tree(arguments(tree, {Kind::word}, "NAME")[0])};
    } else if (code == "byte") {
      const auto given = arguments(tree, {Kind::word, Kind::word}, "NAME OFFSET");
      node.children = {sequence_tree(given[0])};
      node.formula = formula(given[1]);
    } else if (code != "flags_register") {
      return operation(tree, &Scope::sequence_tree);
    }
    return node;
  }

  std::map<std::string, Node> m_names;
};

void write_array(const std::string &name, const Node &tree, std::ostream &output) {
  output << "constexpr Node " << name << "[] = {\n";
  write_node(tree, output);
  output << "};\n";
}

// Writes SEQUENCE, after the STEPS that all of its tile's sequences share, as the array NAME.
// Returns the initialiser of the Sequence.
std::string compile_sequence(const Expression &sequence, Scope scope, Node steps,
                             const std::string &name, std::ostream &output) {
  std::string pace = "slower";
  for (const Expression &item : std::span(sequence.items).subspan(1)) {
    if (item.head() == "pace")
      pace = choice(item, {"same", "slower", "much_slower"});
    else
      steps.children.push_back(scope.step(item));
  }
  write_array(name, steps, output);
  return "{Pace::" + pace + ", " + name + "}, ";
}

} // namespace

std::string line_directive(const Expression &where) {
  return "\n#line " + std::to_string(where.line) + " \"" + where.file + "\"\n";
}

std::string compile_tile(const Expression &definition, const std::string &prefix,
                         std::ostream &output) {
  const std::vector<Expression> &items = definition.items;
  if (items.size() < 3 || items[1].kind != Kind::string || items[2].head() != "match")
    throw TableError(definition, "expected (define_tile \"NAME\" (match ...) ...)");
  Scope scope;
  write_array(prefix, scope.pattern(items[2]), output);
  std::string stage = "late";
  bool is_priced = false;
  std::string sequences;
  Node steps = {"list"};
  for (size_t i = 3; i < items.size(); i++) {
    if (items[i].head() == "stage")
      stage = choice(items[i], {"early", "late", "both", "last"});
    else if (items[i].head() == "priced")
      is_priced = arguments(items[i], {}, "").empty();
    else if (items[i].head() == "sequence")
      sequences +=
          compile_sequence(items[i], scope, steps, prefix + "_" + std::to_string(i), output);
    else
      steps.children.push_back(scope.step(items[i]));
  }
  if (sequences.empty())
    throw TableError(definition, "a tile needs a sequence");
  if (is_priced && (stage == "early" || items[2].items.size() != 2))
    throw TableError(definition, "a priced tile has one statement and applies after allocation");
  output << "constexpr Sequence " << prefix << "_sequences[] = {" << sequences << "};\n";
  return "{\"" + items[1].text + "\", Stage::" + stage + (is_priced ? ", true, " : ", false, ") +
         prefix + ", " + prefix + "_sequences}";
}

} // namespace gentiles
