#include "script/compiler/syntax_tree.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <cstring>

// Prism frees a tree by recursion, and `1 + 1 + ...` makes one as deep as it is long. So its blocks
// are kept in a list, and freed from that.
namespace {

struct alignas(std::max_align_t) PrismBlock {
  PrismBlock* next;
  PrismBlock** link;  // the pointer to this block
};
thread_local PrismBlock* prism_blocks = nullptr;

PrismBlock* unlisted(void* memory) {
  if (memory == nullptr) return nullptr;
  PrismBlock* block = static_cast<PrismBlock*>(memory) - 1;
  *block->link = block->next;
  if (block->next != nullptr) block->next->link = block->link;
  return block;
}

}  // namespace

void* gmr_prism_realloc(void* memory, size_t size) {
  auto* block = static_cast<PrismBlock*>(std::realloc(unlisted(memory), sizeof(PrismBlock) + size));
  if (block == nullptr) std::abort();  // as Prism itself does
  *block = {prism_blocks, &prism_blocks};
  if (block->next != nullptr) block->next->link = &block->next;
  prism_blocks = block;
  return block + 1;
}

void* gmr_prism_calloc(size_t count, size_t size) {
  return std::memset(gmr_prism_realloc(nullptr, count * size), 0, count * size);
}

void gmr_prism_free(void* memory) { std::free(unlisted(memory)); }

namespace gmr::compiler {
namespace {

void declare_locals(pm_options_scope_t& scope, const OuterScope& outer) {
  std::vector<std::string_view> names;
  for (const std::string& name : outer.locals) {
    if (name == "*") scope.forwarding |= PM_OPTIONS_SCOPE_FORWARDING_POSITIONALS;
    if (name == "**") scope.forwarding |= PM_OPTIONS_SCOPE_FORWARDING_KEYWORDS;
    if (name == "&") scope.forwarding |= PM_OPTIONS_SCOPE_FORWARDING_BLOCK;
    if (!name.empty() && name[0] != '*' && name[0] != '&') names.push_back(name);
  }
  std::uint8_t forwarding = scope.forwarding;
  if (forwarding + 1 == PM_OPTIONS_SCOPE_FORWARDING_ALL)
    forwarding |= PM_OPTIONS_SCOPE_FORWARDING_ALL;
  pm_options_scope_init(&scope, names.size());
  scope.forwarding = forwarding;
  for (std::size_t i = 0; i < names.size(); ++i) {
    pm_string_constant_init(&scope.locals[i], names[i].data(), names[i].size());
  }
}

// Strings here have no encoding, and keep whatever bytes they are given.
bool is_about_encodings(pm_diagnostic_id_t id) {
  return id == PM_ERR_INVALID_MULTIBYTE_CHARACTER || id == PM_ERR_MIXED_ENCODING ||
         id == PM_ERR_INVALID_ENCODING_MAGIC_COMMENT;
}

// Ruby forbids these, but the files of released games may have them, and their meaning is plain.
bool is_tolerated_in_files(pm_diagnostic_id_t id) {
  return id == PM_ERR_WRITE_TARGET_IN_METHOD || id == PM_ERR_RETURN_INVALID ||
         id == PM_ERR_BEGIN_LONELY_ELSE || id == PM_ERR_UNEXPECTED_INDEX_KEYWORDS ||
         id == PM_ERR_PARAMETER_NUMBERED_RESERVED;
}

// Whether it says only that a closing word or delimiter never came.
bool is_unterminated(const pm_diagnostic_t& error) {
  const std::string_view name = pm_diagnostic_id_human(error.diag_id);
  return (name.ends_with("_term") || name.ends_with("_eof")) &&
         !std::string_view(error.message).starts_with("unexpected");
}

}  // namespace

SyntaxTree::Memory::~Memory() {
  while (prism_blocks != nullptr) gmr_prism_free(prism_blocks + 1);
}

SyntaxTree::SyntaxTree(const Source& source) {
  pm_options_t options{};
  options.line = source.first_line;
  options.version = PM_OPTIONS_VERSION_CRUBY_3_4;
  options.encoding_locked = true;
  // In a file, a `break` with no loop around it is an error only when it is reached.
  options.partial_script = source.outer_scopes.empty();
  if (const std::size_t count = source.outer_scopes.size(); count > 0) {
    // Prism lists them outermost first, and takes the last for the code's own.
    pm_options_scopes_init(&options, count + 1);
    for (std::size_t i = 0; i < count; ++i) {
      declare_locals(options.scopes[count - 1 - i], source.outer_scopes[i]);
    }
  }
  const char* text = source.text.empty() ? "" : source.text.data();
  pm_parser_init(&parser_, reinterpret_cast<const std::uint8_t*>(text), source.text.size(),
                 &options);
  root_ = pm_parse(&parser_);
}

std::optional<SyntaxError> SyntaxTree::error() const {
  const std::uint8_t* last = parser_.end;
  while (last != parser_.start && std::isspace(last[-1]) != 0) --last;

  std::vector<const pm_diagnostic_t*> errors;
  for (const pm_list_node_t* item = parser_.error_list.head; item != nullptr; item = item->next) {
    const auto* error = reinterpret_cast<const pm_diagnostic_t*>(item);
    if (!parser_.parsing_eval && is_tolerated_in_files(error->diag_id)) continue;
    if (!is_about_encodings(error->diag_id)) errors.push_back(error);
  }
  if (errors.empty()) return std::nullopt;

  // The first error is the cause. But one at the very end only says that something is still open,
  // and a later one may point to its opening.
  const auto is_at_end = [&](const pm_diagnostic_t* error) {
    return error->location.start >= last ||
           std::string_view(error->message).starts_with("unexpected end-of-input");
  };
  const pm_diagnostic_t* shown = errors[0];
  if (shown->diag_id == PM_ERR_UNEXPECTED_TOKEN_CLOSE_CONTEXT && is_at_end(shown) &&
      errors.size() > 1) {
    shown = errors[1];
  }
  SyntaxError error = error_at(shown->location, shown->message);
  const auto is_open = [&](const pm_diagnostic_t* other) {
    return is_at_end(other) || is_unterminated(*other);
  };
  const auto is_stray_token = [&](const pm_diagnostic_t* other) {
    return !is_at_end(other) && std::string_view(other->message).starts_with("unexpected");
  };
  error.is_unfinished = std::any_of(errors.begin(), errors.end(), is_open) &&
                        std::none_of(errors.begin(), errors.end(), is_stray_token);
  return error;
}

SyntaxError SyntaxTree::error_at(pm_location_t place, std::string message) const {
  const std::uint8_t* start = std::clamp(place.start, parser_.start, parser_.end);
  // The end of the file is shown after the last line's text.
  if (start == parser_.end && start != parser_.start && start[-1] == '\n') --start;
  const std::uint8_t* end = std::find(start, std::clamp(place.end, start, parser_.end), '\n');
  const auto [line, column] =
      pm_newline_list_line_column(&parser_.newline_list, start, parser_.start_line);
  return {std::move(message), line, static_cast<int>(column),
          std::max(1, static_cast<int>(end - start))};
}

std::string_view SyntaxTree::name(pm_constant_id_t id) const {
  const pm_constant_t* constant = pm_constant_pool_id_to_constant(&parser_.constant_pool, id);
  return {reinterpret_cast<const char*>(constant->start), constant->length};
}

int SyntaxTree::line_of(const std::uint8_t* position) const {
  return pm_newline_list_line(&parser_.newline_list, position, parser_.start_line);
}

}  // namespace gmr::compiler
