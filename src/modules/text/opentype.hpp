#pragma once

#include <optional>
#include <string>

#include "modules/text/typeface.hpp"

namespace gmr {

// Which of the faces in a file is wanted.
struct FaceChoice {
  int index = 0;                 // in a collection
  std::optional<double> weight;  // of a variable font

  friend bool operator==(const FaceChoice&, const FaceChoice&) = default;
};

// Reads a TrueType or OpenType font, or throws an error with `name` in it.
std::shared_ptr<Typeface> read_opentype(std::string bytes, const std::string& name,
                                        const FaceChoice& choice = {});

}  // namespace gmr
