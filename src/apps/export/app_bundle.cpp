#include "apps/export/app_bundle.hpp"

#include <algorithm>
#include <cctype>

#include "apps/export/icon.hpp"
#include "base/error.hpp"
#include "base/utf8.hpp"

namespace gmr {
namespace {

constexpr const char* icon_name = "icon.icns";
// The same as CMAKE_OSX_DEPLOYMENT_TARGET in CMakePresets.json.
constexpr const char* oldest_system = "13.3";

// The Finder shows this name, so it is the title wherever every system allows that.
std::string folder_name(const GameInfo& info) {
  const std::string& title = info.title;
  const bool fits =
      !title.empty() && title.size() <= 200 && is_utf8(title) && title[0] != '.' &&
      title.find_first_of("<>:\"/\\|?*") == std::string::npos &&
      std::none_of(title.begin(), title.end(), [](unsigned char c) { return c < ' '; });
  return (fits ? title : info.name()) + ".app";
}

// It may hold only ASCII letters, digits, hyphens and dots.
std::string identifier(const GameInfo& info) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string out;
  for (const unsigned char c : info.id.empty() ? "gmr-games." + info.name() : info.id) {
    if (c >= 0x80) {
      out += {digits[c >> 4], digits[c & 15]};
    } else {
      out += std::isalnum(c) != 0 || c == '.' ? static_cast<char>(c) : '-';
    }
  }
  return out;
}

// What XML cannot hold in any form becomes a space.
std::string xml_text(std::string_view words) {
  std::string out;
  while (!words.empty()) {
    const std::string_view before = words;
    const char32_t c = take_character(words);
    if (c == '&' || c == '<' || c == '>') {
      out += text("&#", static_cast<int>(c), ";");
    } else if (c < ' ' || (c >= replacement_character && c <= 0xFFFF)) {
      out += ' ';
    } else {
      out += before.substr(0, before.size() - words.size());
    }
  }
  return out;
}

std::string property_list(const GameInfo& info) {
  std::string out = R"(<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
<dict>
)";
  const auto put = [&](std::string_view key, std::string_view value) {
    out += text("  <key>", key, "</key>\n  <string>", xml_text(value), "</string>\n");
  };
  const auto numbers = info.version_numbers();
  const std::string version = text(numbers[0], ".", numbers[1], ".", numbers[2]);
  put("CFBundleDisplayName", info.title);
  put("CFBundleExecutable", info.name());
  put("CFBundleIconFile", icon_name);
  put("CFBundleIdentifier", identifier(info));
  put("CFBundleInfoDictionaryVersion", "6.0");
  put("CFBundleName", info.title);
  put("CFBundlePackageType", "APPL");
  put("CFBundleShortVersionString", version);
  put("CFBundleVersion", version);
  put("LSApplicationCategoryType", "public.app-category.games");
  put("LSMinimumSystemVersion", oldest_system);
  return out + "  <key>NSHighResolutionCapable</key>\n  <true/>\n</dict>\n</plist>\n";
}

// An icon file is one block that holds others. The length counts the type and itself.
std::string icns_block(std::string_view type, const std::string& bytes) {
  std::string out(type);
  for (int shift = 24; shift >= 0; shift -= 8)
    out += static_cast<char>((bytes.size() + 8) >> shift);
  return out + bytes;
}

std::string icon_file(const GameInfo& info) {
  constexpr std::array<std::pair<std::string_view, int>, 5> sizes{
      {{"ic11", 32}, {"ic12", 64}, {"ic07", 128}, {"ic08", 256}, {"ic09", 512}}};
  std::string blocks;
  for (const auto& [type, side] : sizes) {
    blocks += icns_block(type, encode_png(square_icon(info, side)));
  }
  return icns_block("icns", blocks);
}

}  // namespace

Bundle make_app_bundle(const GameInfo& info, std::string program, Bundle resources) {
  const std::string contents = folder_name(info) + "/Contents/";
  Bundle app = std::move(resources);
  app.push_back({icon_name, icon_file(info)});
  for (BundleFile& file : app) file.path.insert(0, contents + "Resources/");
  app.push_back({contents + "Info.plist", property_list(info)});
  app.push_back({text(contents, "MacOS/", info.name()), std::move(program), true});
  return app;
}

}  // namespace gmr
