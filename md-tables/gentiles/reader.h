// Reading the parenthesised expressions of a tile table.
#pragma once

#include <stdexcept>
#include <string>
#include <vector>

namespace gentiles {

struct Expression {
  enum class Kind { word, string, list };

  Kind kind = Kind::list;
  std::string text;
  std::vector<Expression> items;
  std::string file;
  int line = 0;

  // The word that starts a list, or nothing.
  [[nodiscard]] std::string head() const {
    return !items.empty() && items[0].kind == Kind::word ? items[0].text : "";
  }
};

// A mistake in a table. The message starts with the file and line of WHERE.
struct TableError : std::runtime_error {
  TableError(const Expression &where, const std::string &message)
      : runtime_error(where.file + ":" + std::to_string(where.line) + ": error: " + message) {}
};

// The expressions of FILE, with each "for" written out. Throws TableError.
std::vector<Expression> read_table(const std::string &file);

} // namespace gentiles
