#include "lifetime/managed.hpp"

#include <algorithm>
#include <cstring>
#include <vector>

namespace gmr {

#ifdef NDEBUG

const Managed* find_untraced_ref(const Traceable&, const void*, std::size_t) { return nullptr; }

#else

const Managed* find_untraced_ref(const Traceable& holder, const void* start, std::size_t size) {
  struct Unmarked final : Tracer {
    void mark(const Managed* object) override { std::erase(targets, object); }
    void mark(const ScriptValue& /*value*/) override {}
    std::vector<const Managed*> targets;
  } unmarked;

  for (std::size_t offset = 0; offset + sizeof(RefTag) <= size; offset += alignof(RefTag)) {
    const char* address = static_cast<const char*>(start) + offset;
    std::uintptr_t tag = 0;
    std::memcpy(&tag, address, sizeof tag);
    if (tag != RefTag::for_address(address)) continue;
    const Managed* target = reinterpret_cast<const RefTag*>(address)->tagged;
    if (target != nullptr) unmarked.targets.push_back(target);
  }
  if (!unmarked.targets.empty()) holder.trace(unmarked);
  return unmarked.targets.empty() ? nullptr : unmarked.targets.front();
}

#endif

}  // namespace gmr
