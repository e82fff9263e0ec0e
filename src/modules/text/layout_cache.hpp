#pragma once

#include <list>
#include <unordered_map>

#include "modules/text/typesetter.hpp"

namespace gmr {

// The layouts of plain texts that were used lately. It holds what the last frames drew, and little
// more, so a label that changes in every frame does not make it grow.
class LayoutCache {
 public:
  // Null if it has none. The pointer is good until the next `add`.
  const std::shared_ptr<const TextLayout>* find(const TextSource& source, const FaceChain& faces,
                                                std::int64_t frame);
  const std::shared_ptr<const TextLayout>& add(const TextSource& source,
                                               std::shared_ptr<const TextLayout> layout,
                                               std::int64_t frame);
  void clear();

 private:
  // It refers to the string and faces of a layout, or of a question.
  struct Key {
    Key(const TextSource& source, std::string_view string, const FaceChain& faces);
    bool operator==(const Key& other) const;

    std::string_view string;
    const FaceChain* faces;
    double size;
    double wrap;
    double line_spacing;
    Align align;
    TextDirection direction;
  };
  struct Hash {
    std::size_t operator()(const Key& key) const;
  };
  struct Entry {
    Key key;
    std::shared_ptr<const TextLayout> layout;
    std::int64_t last_frame;
  };

  std::list<Entry> entries_;  // the latest used first
  std::unordered_map<Key, std::list<Entry>::iterator, Hash> index_;
  std::size_t bytes_ = 0;
};

}  // namespace gmr
