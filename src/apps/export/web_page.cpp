#include "apps/export/web_page.hpp"

#include <zlib.h>

#include <map>

#include "base/error.hpp"
#include "files/disk.hpp"
#include "files/json_writer.hpp"

namespace gmr {
namespace {

using Replacements = std::map<std::string_view, std::string>;

// In one pass, so that what is put in is never itself replaced.
std::string replaced(std::string_view source, const Replacements& replacements) {
  std::string out;
  while (!source.empty()) {
    auto match = replacements.begin();
    while (match != replacements.end() && !source.starts_with(match->first)) ++match;
    const bool found = match != replacements.end();
    out += found ? match->second : source.substr(0, 1);
    source.remove_prefix(found ? match->first.size() : 1);
  }
  return out;
}

// Goes in each file's address, so that a browser's cache cannot mix two versions of a game.
std::string revision_of(const Bundle& files) {
  uLong checksum = 0;
  for (const BundleFile& file : files) {
    checksum =
        crc32_z(checksum, reinterpret_cast<const Bytef*>(file.bytes.data()), file.bytes.size());
  }
  return text(checksum);
}

std::string manifest(const GameInfo& info, const Bundle& game, std::size_t engine_size,
                     const std::string& revision) {
  JsonWriter json;
  json.begin_object();
  json.key("name");
  json.string(info.name());
  json.key("id");
  info.id.empty() ? json.null() : json.string(info.id);
  json.key("revision");
  json.string(revision);
  json.key("engine");
  json.integer(static_cast<std::int64_t>(engine_size));
  json.key("files");
  json.begin_array();
  for (const BundleFile& file : game) {
    json.begin_array();
    json.string(file.path);
    json.integer(static_cast<std::int64_t>(file.bytes.size()));
    json.end_array();
  }
  json.end_array();
  json.end_object();
  return replaced(json.finish(), {{"<", "\\u003c"}});  // or a name could end the script element
}

}  // namespace

Bundle make_web_page(const GameInfo& info, const Bundle& game, const std::string& runtime_folder) {
  Bundle site{{"gmr.wasm", read_file(runtime_folder + "/gmr.wasm")},
              {"gmr.js", read_file(runtime_folder + "/gmr.js")},
              {"game.data"}};
  for (const BundleFile& file : game) site.back().bytes += file.bytes;
  if (info.icon) site.push_back({GameInfo::icon_file, encode_png(*info.icon)});

  const std::string revision = revision_of(site);
  const Replacements as_text{{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}};
  const Replacements blanks{
      {"{{title}}", replaced(info.title, as_text)},
      {"{{icon}}", info.icon ? GameInfo::icon_file : "data:,"},
      {"{{revision}}", revision},
      {"{{manifest}}", manifest(info, game, site.front().bytes.size(), revision)}};
  site.push_back({"index.html", replaced(read_file(runtime_folder + "/index.html"), blanks)});
  return site;
}

}  // namespace gmr
