#include "base/error.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <vector>

namespace gmr {
namespace {

bool same_letter(char a, char b) {
  const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; };
  return lower(a) == lower(b);
}

// Counts insertions, deletions, replacements, and swaps of neighbours.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> before(b.size() + 1);
  std::vector<std::size_t> above(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  for (std::size_t j = 0; j <= b.size(); ++j) row[j] = j;
  for (std::size_t i = 1; i <= a.size(); ++i) {
    before.swap(above);
    above.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replace = above[j - 1] + (same_letter(a[i - 1], b[j - 1]) ? 0 : 1);
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, replace});
      if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1])) {
        row[j] = std::min(row[j], before[j - 2] + 1);
      }
    }
  }
  return row[b.size()];
}

}  // namespace

void append(std::string& out, std::string_view part) { out += part; }

void append(std::string& out, double part) {
  std::array<char, 32> digits{};
#ifdef __EMSCRIPTEN__
  // The same text, slowly: the tables behind to_chars would be a twentieth of the download.
  int decimals = -1;
  do {
    std::snprintf(digits.data(), digits.size(), "%.*e", ++decimals, part);
  } while (decimals < 16 && std::strtod(digits.data(), nullptr) != part);
  const std::string scientific = digits.data();
  const int exponent = std::atoi(scientific.c_str() + scientific.find('e') + 1);
  const std::size_t fixed_length =
      std::snprintf(digits.data(), digits.size(), "%.*f", std::max(decimals - exponent, 0), part);
  out += fixed_length <= scientific.size() ? digits.data() : scientific.c_str();
#else
  const auto end = std::to_chars(digits.data(), digits.data() + digits.size(), part);
  out.append(digits.data(), end.ptr);
#endif
}

void append(std::string& out, long long part) { out += std::to_string(part); }

std::string_view nearest(std::string_view given, std::span<const std::string_view> names) {
  std::string_view best;
  std::size_t best_distance = std::max<std::size_t>(1, (given.size() + 1) / 3) + 1;
  for (const std::string_view name : names) {
    const auto [shorter, longer] = std::minmax({name.size(), given.size()});
    if (longer - shorter >= best_distance) continue;
    const std::size_t distance = edit_distance(given, name);
    if (distance < best_distance && distance < longer) {
      best = name;
      best_distance = distance;
    }
  }
  return best;
}

void fail_unknown(std::string_view what, std::string_view given,
                  std::span<const std::string_view> names) {
  constexpr std::size_t most_listed = 24;
  std::string message = text("unknown ", what, " :", given);
  if (const std::string_view guess = nearest(given, names); !guess.empty()) {
    message += text("; did you mean :", guess, "?");
  } else if (names.size() <= most_listed) {
    for (std::size_t i = 0; i < names.size(); ++i) {
      message += text(i == 0 ? "; use one of :" : ", :", names[i]);
    }
  }
  throw Error(Fault::argument, message);
}

double positive(double value, std::string_view what) {
  if (!(value > 0)) fail(Fault::argument, what, " must be more than 0, got ", value);
  return value;
}

double not_negative(double value, std::string_view what) {
  if (!(value >= 0)) fail(Fault::argument, what, " must not be negative, got ", value);
  return value;
}

}  // namespace gmr
