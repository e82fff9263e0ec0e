// Two functions are alike by the phrases, or short runs of bytes, that both have. The next in the
// order is always the one that shares most, for its size, with those in the window before it.
#include "apps/wasm_packer/function_order.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <stdexcept>

namespace gmr::wasm {
namespace {

// These were tuned on the web runtime, whose size changes little with any of them.
constexpr std::size_t phrase_bytes = 6;
constexpr std::size_t window_bytes = 24000;
constexpr std::size_t most_users = 200;  // a commoner phrase is near in any order
constexpr double size_exponent = 0.7;
constexpr double size_bias = 20;

struct Phrase {
  std::vector<std::size_t> users;
  int users_in_window = 0;
};

struct Function {
  std::size_t bytes = 0;
  std::vector<std::size_t> shared_phrases;
};

class Orderer {
 public:
  explicit Orderer(const std::vector<std::string_view>& bodies)
      : functions_(bodies.size()), likeness_(bodies.size()), scale_(bodies.size(), size_bias) {
    std::vector<std::pair<std::uint64_t, std::size_t>> uses;  // a phrase, and who has it
    for (std::size_t index = 0; index < bodies.size(); ++index) {
      functions_[index].bytes = bodies[index].size();
      std::uint64_t phrase = 0;
      for (const char byte : bodies[index]) {
        phrase = (phrase << 8 | static_cast<std::uint8_t>(byte)) % (1ULL << (8 * phrase_bytes));
        uses.emplace_back(phrase, index);
      }
    }
    std::sort(uses.begin(), uses.end());
    uses.erase(std::unique(uses.begin(), uses.end()), uses.end());

    std::vector<std::size_t> users;
    for (std::size_t i = 0; i < uses.size(); ++i) {
      users.push_back(uses[i].second);
      ++scale_[uses[i].second];
      if (i + 1 < uses.size() && uses[i + 1].first == uses[i].first) continue;
      if (users.size() > 1 && users.size() <= most_users) add_phrase(users);
      users.clear();
    }
    for (double& scale : scale_) scale = std::pow(scale, -size_exponent);
  }

  // The functions' indices.
  std::vector<std::size_t> order() {
    std::vector<std::size_t> waiting(functions_.size());
    std::iota(waiting.begin(), waiting.end(), 0);
    std::vector<std::size_t> placed;
    std::size_t oldest = 0;
    std::size_t bytes = 0;
    while (!waiting.empty()) {
      const auto best = std::max_element(waiting.begin(), waiting.end(), [&](auto a, auto b) {
        return likeness_[a] * scale_[a] < likeness_[b] * scale_[b];
      });
      placed.push_back(*best);
      waiting.erase(best);
      count_in_window(functions_[placed.back()], +1);
      bytes += functions_[placed.back()].bytes;
      while (bytes - functions_[placed[oldest]].bytes > window_bytes) {
        const Function& leaving = functions_[placed[oldest++]];
        count_in_window(leaving, -1);
        bytes -= leaving.bytes;
      }
    }
    return placed;
  }

 private:
  void add_phrase(const std::vector<std::size_t>& users) {
    for (const std::size_t user : users) functions_[user].shared_phrases.push_back(phrases_.size());
    phrases_.push_back({users});
  }

  void count_in_window(const Function& function, int change) {
    for (const std::size_t index : function.shared_phrases) {
      Phrase& phrase = phrases_[index];
      const bool was_near = phrase.users_in_window > 0;
      phrase.users_in_window += change;
      if (was_near == (phrase.users_in_window > 0)) continue;
      // A rare phrase counts for more, since it may not come near again.
      const double weight = change / std::sqrt(static_cast<double>(phrase.users.size()));
      for (const std::size_t user : phrase.users) likeness_[user] += weight;
    }
  }

  std::vector<Phrase> phrases_;
  std::vector<Function> functions_;
  // For each function: how much it shares with the window, and what allows for its size.
  std::vector<double> likeness_;
  std::vector<double> scale_;
};

// Imported functions have the first indices.
std::uint32_t count_imports(std::string_view section) {
  Reader reader(section);
  const std::uint32_t count = reader.number();
  for (std::uint32_t i = 0; i < count; ++i) {
    reader.sized();  // the module
    reader.sized();  // the name
    if (reader.byte() != 0) throw std::runtime_error("an import is not a function");
    reader.number();  // the type
  }
  return count;
}

}  // namespace

void name_functions_in_order(Module& module) {
  Reader code(module.section(SectionId::code));
  std::vector<std::string_view> bodies(code.number());
  for (std::string_view& body : bodies) body = code.sized();

  const std::vector<std::size_t> order = Orderer(bodies).order();
  std::vector<std::size_t> places(order.size());
  for (std::size_t place = 0; place < order.size(); ++place) places[order[place]] = place;

  constexpr std::size_t same_width = 10'000'000;  // names are compared as text
  constexpr char function_names = 1;
  std::size_t index = count_imports(module.section(SectionId::imports));
  std::string names = number(places.size());
  for (const std::size_t place : places) {
    names += number(index++) + sized("f" + std::to_string(same_width + place));
  }
  module.remove(SectionId::custom);
  module.add(SectionId::custom, sized("name") + function_names + sized(names));
}

}  // namespace gmr::wasm
