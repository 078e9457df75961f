// A table of KEY=VALUE settings, shared by the plugin and the stand-alone tools.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace ra2ise {

// Each add_ function binds a key to a variable, which must outlive the table.
class Arguments {
public:
  using Names = std::vector<std::string>;

  void add_number(const char *key, const char *help, int &variable, int low, int high);

  // VALUE_NAME stands for the value in the help text, as in "FILE".
  void add_text(const char *key, const char *help, std::string &variable, const char *value_name);

  // A key that takes no value.
  void add_flag(const char *key, const char *help, bool &variable);

  // NAMES lists the values of an enumeration, or false and true, in order.
  template <class T>
  void add_choice(const char *key, const char *help, T &variable, const Names &names) {
    add_index(
        key, help, [&variable](int index) { variable = static_cast<T>(index); }, names);
  }

  // A comma-separated list. NAMES[i] sets bit i of VARIABLE.
  void add_set(const char *key, const char *help, unsigned &variable, const Names &names);

  // Stores VALUE, or returns a complaint that lists the valid keys or values.
  std::optional<std::string> set(const std::string &key, const std::string &value) const;

  // One line for each key, which PREFIX precedes.
  std::string help(const std::string &prefix) const;

private:
  struct Entry {
    std::string key;
    std::string values;
    std::string help;
    std::function<bool(const std::string &)> store;
  };

  void add_index(const char *key, const char *help, const std::function<void(int)> &store,
                 const Names &names);

  std::vector<Entry> m_entries;
};

} // namespace ra2ise
