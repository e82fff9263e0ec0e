#include "apps/web/page.hpp"

#include <emscripten.h>

// clang-format off
EM_JS_DEPS(gmr_page, "$UTF8ToString");
EM_JS(void, gmr_call_module, (const char* name, const char* words), {
  Module[UTF8ToString(name)](UTF8ToString(words));
});
// clang-format on

void gmr::tell_page(const char* name, const char* words) { gmr_call_module(name, words); }
