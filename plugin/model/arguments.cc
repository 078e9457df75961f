#include "model/arguments.h"

#include <algorithm>
#include <charconv>
#include <sstream>

namespace ra2ise {
namespace {

std::string join(const Arguments::Names &names, const char *separator) {
  std::string text;
  for (const std::string &name : names)
    text.append(text.empty() ? "" : separator).append(name);
  return text;
}

int index_of(const Arguments::Names &names, const std::string &name) {
  auto found = std::ranges::find(names, name);
  return found == names.end() ? -1 : static_cast<int>(found - names.begin());
}

} // namespace

void Arguments::add_number(const char *key, const char *help, int &variable, int low, int high) {
  auto store = [&variable, low, high](const std::string &text) {
    int number = 0;
    const char *end = text.data() + text.size();
    auto [stop, failure] = std::from_chars(text.data(), end, number);
    if (failure != std::errc() || stop != end || number < low || number > high)
      return false;
    variable = number;
    return true;
  };
  m_entries.push_back({key, std::to_string(low) + ".." + std::to_string(high), help, store});
}

void Arguments::add_text(const char *key, const char *help, std::string &variable,
                         const char *value_name) {
  auto store = [&variable](const std::string &text) {
    variable = text;
    return !text.empty();
  };
  m_entries.push_back({key, value_name, help, store});
}

void Arguments::add_flag(const char *key, const char *help, bool &variable) {
  auto store = [&variable](const std::string &text) {
    variable = true;
    return text.empty();
  };
  m_entries.push_back({key, "", help, store});
}

void Arguments::add_index(const char *key, const char *help, const std::function<void(int)> &store,
                          const Names &names) {
  auto store_name = [store, names](const std::string &text) {
    int index = index_of(names, text);
    if (index >= 0)
      store(index);
    return index >= 0;
  };
  m_entries.push_back({key, join(names, "|"), help, store_name});
}

void Arguments::add_set(const char *key, const char *help, unsigned &variable, const Names &names) {
  auto store = [&variable, names](const std::string &text) {
    std::istringstream list(text);
    for (std::string name; std::getline(list, name, ',');) {
      int index = index_of(names, name);
      if (index < 0)
        return false;
      variable |= 1U << index;
    }
    return !text.empty();
  };
  m_entries.push_back({key, join(names, ","), help, store});
}

std::optional<std::string> Arguments::set(const std::string &key, const std::string &value) const {
  Names keys;
  for (const Entry &entry : m_entries) {
    if (entry.key != key) {
      keys.push_back(entry.key);
      continue;
    }
    if (entry.store(value))
      return std::nullopt;
    if (entry.values.empty())
      return "argument '" + key + "' takes no value";
    return "bad value '" + value + "' for '" + key + "'; valid values: " + entry.values;
  }
  return "unknown argument '" + key + "'; valid arguments: " + join(keys, ", ");
}

std::string Arguments::help(const std::string &prefix) const {
  std::string text;
  for (const Entry &entry : m_entries)
    text += prefix + entry.key + (entry.values.empty() ? "" : "=") + entry.values + ": " +
            entry.help + "\n";
  return text;
}

} // namespace ra2ise
