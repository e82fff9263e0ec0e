#pragma once

#include <map>
#include <memory>
#include <string>

#include "lifetime/managed.hpp"

namespace gmr {

// Finds loaded assets by key without keeping them alive. It outlives them.
template <class T, class Key = std::string>
class AssetCache {
 public:
  T* find(const Key& key) const {
    const auto entry = entries_.find(key);
    return entry == entries_.end() || entry->second->doomed() ? nullptr : entry->second;
  }

  // Makes a T that is in the cache until it is destroyed.
  template <class... Arguments>
  std::unique_ptr<T> make(const Key& key, Arguments&&... arguments) {
    auto entry = std::make_unique<Entry>(*this, key, std::forward<Arguments>(arguments)...);
    entries_[key] = entry.get();
    return entry;
  }

  // `visit` takes the key and the asset, and must not make script objects.
  template <class Visit>
  void each(Visit visit) const {
    for (const auto& [key, asset] : entries_) {
      if (!asset->doomed()) visit(key, *asset);
    }
  }

 private:
  class Entry final : public T {
   public:
    template <class... Arguments>
    Entry(AssetCache& cache, Key key, Arguments&&... arguments)
        : T(std::forward<Arguments>(arguments)...), cache_(cache), key_(std::move(key)) {}
    ~Entry() override {
      // While this one was doomed, its key may have been loaded again.
      const auto entry = cache_.entries_.find(key_);
      if (entry != cache_.entries_.end() && entry->second == this) cache_.entries_.erase(entry);
    }

   private:
    AssetCache& cache_;
    Key key_;
  };

  std::map<Key, T*> entries_;
};

}  // namespace gmr
