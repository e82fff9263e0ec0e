#include "backends/sdl/sdl_desktop.hpp"

#include <SDL3/SDL.h>

#include <memory>

#include "backends/sdl/input_codes.hpp"

#ifdef __EMSCRIPTEN__
#include <emscripten.h>
#endif

namespace gmr {

#ifdef __EMSCRIPTEN__

// SDL has no clipboard on the web, and a page may read one only when the player pastes. SDL would
// cancel the keys that do that.
// clang-format off
SdlDesktop::SdlDesktop() {
  EM_ASM({
    Module.clipboardBytes = new Uint8Array(0);
    window.addEventListener("keydown", function(event) {
      var pastes = (event.ctrlKey || event.metaKey) && event.code == "KeyV";
      if (pastes) event.preventDefault = function() {};
    }, true);
    document.addEventListener("paste", function(event) {
      Module.clipboardBytes = new TextEncoder().encode(event.clipboardData.getData("text/plain"));
    });
  });
}

std::string SdlDesktop::clipboard() {
  const int size = EM_ASM_INT({ return Module.clipboardBytes.length; });
  std::string text(static_cast<std::size_t>(size), ' ');
  EM_ASM({ HEAPU8.set(Module.clipboardBytes, $0); }, text.data());
  return text;
}

void SdlDesktop::set_clipboard(const std::string& text) {
  EM_ASM({
    Module.clipboardBytes = HEAPU8.slice($0, $0 + $1);
    var copied = new TextDecoder().decode(Module.clipboardBytes);
    if (navigator.clipboard) navigator.clipboard.writeText(copied).catch(function() {});
  }, text.data(), text.size());
}
// clang-format on

#else

SdlDesktop::SdlDesktop() = default;

std::string SdlDesktop::clipboard() {
  const std::unique_ptr<char, void (*)(void*)> text(SDL_GetClipboardText(), &SDL_free);
  return text ? text.get() : "";
}

void SdlDesktop::set_clipboard(const std::string& text) { SDL_SetClipboardText(text.c_str()); }

#endif

std::string SdlDesktop::locale() {
  int count = 0;
  const std::unique_ptr<SDL_Locale*[], void (*)(void*)> locales(SDL_GetPreferredLocales(&count),
                                                                &SDL_free);
  if (count == 0) return "";
  const SDL_Locale& first = *locales[0];
  const std::string language = first.language;
  if (language == "POSIX") return "";
  return first.country != nullptr ? language + "-" + first.country : language;
}

std::string SdlDesktop::key_label(Key key) {
  // These are the letters, digits and signs. The other keys are the same in every layout.
  for (int code = SDL_SCANCODE_A; code <= SDL_SCANCODE_NONUSBACKSLASH; ++code) {
    if (key_from_sdl(code) != key) continue;
    const SDL_Keycode character =
        SDL_GetKeyFromScancode(static_cast<SDL_Scancode>(code), SDL_KMOD_NONE, true);
    const bool types =
        character > SDLK_SPACE && character != SDLK_DELETE && character < SDLK_EXTENDED_MASK;
    return types ? SDL_GetKeyName(character) : "";
  }
  return "";
}

std::string SdlDesktop::open_url(const std::string& url) {
  return SDL_OpenURL(url.c_str()) ? "" : SDL_GetError();
}

}  // namespace gmr
