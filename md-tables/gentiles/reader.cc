#include "reader.h"

#include <algorithm>
#include <cctype>
#include <fstream>
#include <iterator>

namespace gentiles {
namespace {

using Kind = Expression::Kind;

constexpr int most_depth = 100;

class Reader {
public:
  explicit Reader(const std::string &file) : m_file(file), m_input(file) {
    if (!m_input)
      throw TableError(here(Kind::word), "cannot read the file");
  }

  std::vector<Expression> read_all() {
    std::vector<Expression> all;
    while (skip_blanks() != EOF)
      all.push_back(read());
    return all;
  }

private:
  [[nodiscard]] Expression here(Kind kind) const { return {kind, "", {}, m_file, m_line}; }

  int take() {
    const int character = m_input.get();
    m_line += character == '\n' ? 1 : 0;
    return character;
  }

  // Returns the next character that is neither space nor in a comment.
  int skip_blanks() {
    for (bool in_comment = false; m_input.peek() != EOF; take()) {
      const int next = m_input.peek();
      in_comment = next == ';' || (in_comment && next != '\n');
      if (!in_comment && std::isspace(next) == 0)
        return next;
    }
    return EOF;
  }

  Expression read_list() {
    Expression list = here(Kind::list);
    if (++m_depth > most_depth)
      throw TableError(list, "the lists are nested too deeply");
    take();
    while (skip_blanks() != ')') {
      if (m_input.peek() == EOF)
        throw TableError(list, "this '(' is never closed");
      list.items.push_back(read());
    }
    take();
    m_depth--;
    return list;
  }

  Expression read_string() {
    Expression string = here(Kind::string);
    take();
    for (int character = take(); character != '"'; character = take()) {
      if (character == EOF)
        throw TableError(string, "this string is never closed");
      string.text += static_cast<char>(character);
    }
    return string;
  }

  Expression read() {
    if (m_input.peek() == '(')
      return read_list();
    if (m_input.peek() == '"')
      return read_string();
    Expression word = here(Kind::word);
    const std::string delimiters = "()\"; \t\r\n";
    while (m_input.peek() != EOF &&
           delimiters.find(static_cast<char>(m_input.peek())) == std::string::npos)
      word.text += static_cast<char>(take());
    if (word.text.empty())
      throw TableError(word, "this ')' closes nothing");
    return word;
  }

  std::string m_file;
  std::ifstream m_input;
  int m_line = 1;
  int m_depth = 0;
};

void substitute(Expression &expression, const std::string &from, const std::string &to) {
  for (size_t at = 0; (at = expression.text.find(from, at)) != std::string::npos; at += to.size())
    expression.text.replace(at, from.size(), to);
  for (Expression &item : expression.items)
    substitute(item, from, to);
}

// (for (NAME...) (VALUE...)...) repeats its definition with each row of values in place of <NAME>.
void expand(Expression definition, std::vector<Expression> &output) {
  const auto found = std::ranges::find(definition.items, "for", &Expression::head);
  if (found == definition.items.end()) {
    output.push_back(definition);
    return;
  }
  const Expression loop = *found;
  definition.items.erase(found);
  if (loop.items.size() < 3 || loop.items[1].items.empty())
    throw TableError(loop, "'for' needs a list of names and at least one list of values");
  const std::vector<Expression> &names = loop.items[1].items;
  for (auto row = loop.items.begin() + 2; row != loop.items.end(); ++row) {
    if (row->items.size() != names.size())
      throw TableError(*row, "expected a list with one value for each name");
    Expression copy = definition;
    for (size_t i = 0; i < names.size(); i++)
      substitute(copy, "<" + names[i].text + ">", row->items[i].text);
    expand(copy, output);
  }
}

} // namespace

std::vector<Expression> read_table(const std::string &file) {
  std::vector<Expression> definitions;
  for (const Expression &definition : Reader(file).read_all())
    expand(definition, definitions);
  return definitions;
}

} // namespace gentiles
