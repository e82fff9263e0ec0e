#include "apps/web/page.hpp"

#include <emscripten.h>

#include <cstdlib>
#include <memory>

// clang-format off
EM_JS_DEPS(gmr_page, "$UTF8ToString,$stringToNewUTF8");
EM_JS(void, gmr_call_module, (const char* name, const char* words), {
  Module[UTF8ToString(name)](UTF8ToString(words));
});
EM_JS(char*, gmr_ask_module, (const char* name), {
  return stringToNewUTF8(Module[UTF8ToString(name)]());
});
// clang-format on

void gmr::tell_page(const char* name, const char* words) { gmr_call_module(name, words); }

std::string gmr::ask_page(const char* name) {
  const std::unique_ptr<char, void (*)(void*)> answer(gmr_ask_module(name), &std::free);
  return answer.get();
}
