#include "modules/graphics/effects/shader_source.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>

#include "base/error.hpp"

namespace gmr {
namespace {

using Kind = Uniform::Kind;

constexpr std::size_t max_bytes = 1 << 20;
constexpr int max_length = 1024;
constexpr std::size_t max_uniforms = 256;

struct Type {
  std::string_view name;
  Kind kind;
  int width;
};

constexpr std::array<Type, 16> types{{
    {"float", Kind::real, 1},
    {"vec2", Kind::real, 2},
    {"vec3", Kind::real, 3},
    {"vec4", Kind::real, 4},
    {"int", Kind::integer, 1},
    {"ivec2", Kind::integer, 2},
    {"ivec3", Kind::integer, 3},
    {"ivec4", Kind::integer, 4},
    {"bool", Kind::integer, 1},
    {"bvec2", Kind::integer, 2},
    {"bvec3", Kind::integer, 3},
    {"bvec4", Kind::integer, 4},
    {"mat2", Kind::matrix, 4},
    {"mat3", Kind::matrix, 9},
    {"mat4", Kind::matrix, 16},
    {"sampler2D", Kind::texture, 0},
}};

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_word(char c) {
  return is_digit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

std::optional<int> integer_in(std::string_view word) {
  int value = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
  if (error != std::errc{} || end != word.data() + word.size()) return std::nullopt;
  return value;
}

// Some drivers refuse accents even in a comment, so none reaches them. Every line ends in \n.
std::string without_comments(std::string_view source) {
  std::string code;
  for (std::size_t i = 0; i < source.size(); ++i) {
    if (!source.substr(i).starts_with("\r\n")) code += source[i] == '\r' ? '\n' : source[i];
  }
  for (std::size_t at = code.find('/'); at != std::string::npos; at = code.find('/', at + 1)) {
    if (code[at + 1] != '/' && code[at + 1] != '*') continue;
    const std::string_view closer = code[at + 1] == '/' ? "\n" : "*/";
    const std::size_t end = std::min(code.find(closer, at + 2), code.size()) + closer.size();
    for (std::size_t i = at; i < std::min(end, code.size()); ++i) {
      if (code[i] != '\n') code[i] = ' ';
    }
  }
  return code;
}

// Reads the uniforms' declarations, and leaves all else to the driver.
class Scanner {
 public:
  Scanner(std::string_view path, std::string_view code) : path_(path) { split(code); }

  std::vector<Uniform> scan() {
    bool has_effect = false;
    while (next_ < tokens_.size()) {
      const std::string_view word = take();
      if (word == "#" && peek() == "version") refuse("leave out #version, which the engine adds");
      if (word == "void" && peek() == "main")
        refuse("write `vec4 effect(vec2 uv)` instead of main");
      if (word == "uniform") read_declaration();
      has_effect |= word == "effect" && peek() == "(";
    }
    if (!has_effect) fail(Fault::file, path_, ": it has no function `vec4 effect(vec2 uv)`");
    return std::move(uniforms_);
  }

 private:
  struct Token {
    std::string_view word;
    int line;
  };

  void split(std::string_view code) {
    for (std::size_t at = 0, end = 1; at < code.size(); at = end++) {
      const char first = code[at];
      if (first == '\n') ++line_;
      if (first == ' ' || (first >= '\t' && first <= '\r')) continue;
      if (first < ' ' || first > '~') refuse("only comments may have characters outside ASCII");
      while (is_word(first) && end < code.size() && is_word(code[end])) ++end;
      tokens_.push_back({code.substr(at, end - at), line_});
    }
  }

  std::string_view word_at(std::size_t i) const {
    return i < tokens_.size() ? tokens_[i].word : "";
  }
  std::string_view peek() const { return word_at(next_); }
  std::string_view take() {
    if (next_ == tokens_.size()) return "";
    line_ = tokens_[next_].line;
    return tokens_[next_++].word;
  }
  bool take_if(std::string_view word) { return peek() == word && !take().empty(); }

  template <class... Parts>
  [[noreturn]] void refuse(const Parts&... parts) const {
    fail(Fault::file, path_, ":", line_, ": ", parts...);
  }

  void read_declaration() {
    std::string_view type_name = take();
    if (type_name == "lowp" || type_name == "mediump" || type_name == "highp") type_name = take();
    const auto type = std::find_if(types.begin(), types.end(),
                                   [&](const Type& each) { return each.name == type_name; });
    if (type == types.end()) {
      refuse("a uniform is a float, int, bool, vector, square matrix or sampler2D, not `",
             type_name, "`");
    }
    const int shared_length = read_length(1);
    do {
      const std::string name(take());
      add({name, type->name, type->kind, type->width, read_length(shared_length)});
      if (peek() == "=") refuse("WebGL gives a uniform no first value; set `", name, "` in Ruby");
    } while (take_if(","));
  }

  int read_length(int otherwise) {
    if (!take_if("[")) return otherwise;
    const int length = value_of(take()).value_or(0);
    if (!take_if("]") || length < 1 || length > max_length) {
      refuse("an array's length is a number from 1 to ", max_length, ", or a constant set to one");
    }
    return length;
  }

  // Of a number, or of the N in `#define N 8` or `const int N = 8;`.
  std::optional<int> value_of(std::string_view word) const {
    for (std::size_t i = 1; i < next_; ++i) {
      if (word_at(i) != word) continue;
      const bool ends_line = i + 2 < tokens_.size() && tokens_[i + 2].line != tokens_[i].line;
      if (word_at(i - 1) == "define" && ends_line) return integer_in(word_at(i + 1));
      if (word_at(i + 1) == "=" && word_at(i + 3) == ";") return integer_in(word_at(i + 2));
    }
    return integer_in(word);
  }

  void add(Uniform uniform) {
    if (uniforms_.size() == max_uniforms) refuse("over the limit of ", max_uniforms, " uniforms");
    if (uniform.kind == Kind::texture) {
      if (uniform.length > 1) refuse("a sampler2D cannot be an array");
      if (++textures_ > ShaderSource::max_textures) {
        refuse("over the limit of ", ShaderSource::max_textures, " textures");
      }
    }
    uniforms_.push_back(std::move(uniform));
  }

  std::string_view path_;
  std::vector<Token> tokens_;
  std::size_t next_ = 0;
  int line_ = 1;
  std::vector<Uniform> uniforms_;
  int textures_ = 0;
};

struct Complaint {
  std::optional<int> line;
  std::string_view words;
};

// Mesa writes "0:12(5): error: words", NVIDIA "0(12) : error C0000: words", and most others
// "ERROR: 0:12: words".
Complaint read_complaint(std::string_view entry) {
  if (entry.starts_with("ERROR: ") || entry.starts_with("error: ")) entry.remove_prefix(7);
  if (!entry.starts_with("0:") && !entry.starts_with("0(")) return {{}, entry};
  const std::size_t end = std::min(entry.find_first_not_of("0123456789", 2), entry.size());
  std::string_view words = entry.substr(std::min(entry.find(": ", end), entry.size() - 2) + 2);
  if (words.starts_with("error: ")) words.remove_prefix(7);
  return {integer_in(entry.substr(2, end - 2)), words};
}

}  // namespace

ShaderSource::ShaderSource(std::string path, std::string_view code) : path_(std::move(path)) {
  if (code.size() > max_bytes) {
    fail(Fault::file, path_, ": a shader is over the limit of ", max_bytes, " bytes");
  }
  code_ = without_comments(code);
  uniforms_ = Scanner(path_, code_).scan();
}

// Only the first error is given, since those after it mostly follow from it.
std::string ShaderSource::explain(std::string_view log, int lines_before) const {
  std::string_view entry;
  for (std::string_view rest = log; !rest.empty();) {
    entry = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(entry.size() + 1, rest.size()));
    if (entry.find("error") != std::string_view::npos || entry.starts_with("ERROR")) break;
  }
  const auto [line, words] = read_complaint(entry);
  if (!line || *line <= lines_before) return text(path_, ": ", words);
  const auto last = std::count(code_.begin(), code_.end() - 1, '\n') + 1;
  return text(path_, ":", std::min<std::int64_t>(*line - lines_before, last), ": ", words);
}

}  // namespace gmr
