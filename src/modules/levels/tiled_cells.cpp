#include "modules/levels/tiled_cells.hpp"

#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <array>
#include <charconv>

namespace gmr::maps {
namespace {

// Takes a layer's tiles in reading order, and checks that there are as many as it has cells.
class CellWriter {
 public:
  CellWriter(const Node& layer, const Node& data, const CellRange& range, TileGrid& grid)
      : layer_(layer), data_(data), range_(range), grid_(grid), next_{range.left, range.top} {}

  template <class... Parts>
  [[noreturn]] void refuse(const Parts&... parts) const {
    data_.refuse("the layer \"", layer_["name"].text(""), "\" ", parts...);
  }

  void add(std::uint32_t gid) {
    if (next_.y == range_.bottom) {
      refuse("has more tiles than the limit that its size sets, ", width(), " by ", height());
    }
    grid_.cells[static_cast<std::size_t>(next_.y * grid_.columns + next_.x)] = cell_from_gid(gid);
    if (++next_.x == range_.right) next_ = {range_.left, next_.y + 1};
  }

  // Four bytes to a tile, the lowest first. A tile may be split between two calls.
  void add_bytes(std::string_view bytes) {
    for (const char byte : bytes) {
      gid_ = gid_ >> 8U | std::uint32_t{static_cast<std::uint8_t>(byte)} << 24U;
      if (++bytes_ % 4 == 0) add(gid_);
    }
  }

  std::size_t bytes_wanted() const { return static_cast<std::size_t>(width() * height()) * 4; }

  void finish() const {
    if (next_.y == range_.bottom && bytes_ % 4 == 0) return;
    refuse("has ", (next_.y - range_.top) * width() + next_.x - range_.left,
           bytes_ % 4 == 0 ? " tiles" : " tiles and a part of one", ", but its size is ", width(),
           " by ", height());
  }

 private:
  int width() const { return range_.right - range_.left; }
  int height() const { return range_.bottom - range_.top; }

  const Node& layer_;
  const Node& data_;
  CellRange range_;
  TileGrid& grid_;
  CellPosition next_;
  std::uint32_t gid_ = 0;
  std::size_t bytes_ = 0;
};

void read_csv(std::string_view csv, CellWriter& cells) {
  constexpr std::string_view separators = ", \t\r\n";
  std::size_t at = csv.find_first_not_of(separators);
  while (at != std::string_view::npos) {
    const std::string_view word = csv.substr(at, csv.find_first_of(separators, at) - at);
    std::int64_t gid = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), gid);
    if (error != std::errc{} || end != word.data() + word.size() || gid < INT32_MIN ||
        gid > UINT32_MAX) {
      cells.refuse("has \"", word.substr(0, 20), "\" where a tile's number should be");
    }
    cells.add(static_cast<std::uint32_t>(gid));
    at = csv.find_first_not_of(separators, at + word.size());
  }
}

std::string decode_base64(std::string_view letters, const CellWriter& cells) {
  constexpr std::string_view alphabet =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string bytes;
  std::uint32_t bits = 0;
  unsigned count = 0;
  for (const char letter : letters) {
    const std::size_t digit = alphabet.find(letter);
    if (digit == std::string_view::npos) {
      if (letter == '=' || spaces.find(letter) != std::string_view::npos) continue;
      cells.refuse("has data that is not base64");
    }
    bits = bits << 6U | static_cast<std::uint32_t>(digit);
    count += 6;
    if (count < 8) continue;
    count -= 8;
    bytes += static_cast<char>(bits >> count);
  }
  return bytes;
}

void inflate_into(std::string_view packed, CellWriter& cells) {
  constexpr int zlib_or_gzip = MAX_WBITS + 32;
  z_stream stream{};
  if (inflateInit2(&stream, zlib_or_gzip) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, int (*)(z_stream*)> ending(&stream, &inflateEnd);
  stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
  stream.avail_in = static_cast<uInt>(packed.size());
  std::array<char, 16384> buffer;
  for (int status = Z_OK; status != Z_STREAM_END;) {
    stream.next_out = reinterpret_cast<Bytef*>(buffer.data());
    stream.avail_out = buffer.size();
    status = inflate(&stream, Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END) {
      cells.refuse("has damaged compressed data: ",
                   stream.msg != nullptr ? stream.msg : "it ends too soon");
    }
    cells.add_bytes({buffer.data(), buffer.size() - stream.avail_out});
  }
}

void unpack_zstd(std::string_view packed, CellWriter& cells) {
  const std::unique_ptr<ZSTD_DCtx, std::size_t (*)(ZSTD_DCtx*)> context(ZSTD_createDCtx(),
                                                                        &ZSTD_freeDCtx);
  if (context == nullptr) throw std::bad_alloc();
  // In one piece, since a stream would take as large a window as the data asks for.
  std::string bytes(cells.bytes_wanted() + 4, '\0');
  const std::size_t size =
      ZSTD_decompressDCtx(context.get(), bytes.data(), bytes.size(), packed.data(), packed.size());
  if (ZSTD_isError(size) == 0) {
    bytes.resize(size);
  } else if (ZSTD_getErrorCode(size) != ZSTD_error_dstSize_tooSmall) {
    cells.refuse("has damaged compressed data: it is not zstd, or it ends too soon");
  }
  cells.add_bytes(bytes);
}

void read_base64(std::string_view letters, std::string_view compression, CellWriter& cells) {
  if (compression.empty()) {
    cells.add_bytes(decode_base64(letters, cells));
  } else if (compression == "zlib" || compression == "gzip") {
    inflate_into(decode_base64(letters, cells), cells);
  } else if (compression == "zstd") {
    unpack_zstd(decode_base64(letters, cells), cells);
  } else {
    cells.refuse("uses ", compression, " compression, which is not supported; in the map's ",
                 "properties, choose CSV or zlib as the tile layer format");
  }
}

}  // namespace

Cell cell_from_gid(std::uint32_t gid) {
  const Cell cell(static_cast<int>(gid & 0x0FFFFFFFU) - 1, gid >> 29U);
  return (gid & 0x10000000U) != 0 ? cell.turned_a_third() : cell;
}

std::vector<Node> chunks_of(const Node& layer) {
  return (layer.is_xml() ? layer["data"] : layer).list("chunk", "chunks");
}

CellRange range_of(const Node& chunk) {
  const int x = chunk["x"].integer(0);
  const int y = chunk["y"].integer(0);
  const CellRange range{x, y, x + chunk["width"].integer(), y + chunk["height"].integer()};
  if (range.empty()) chunk.refuse("a chunk's width and height must be positive");
  return range;
}

void read_cells(const Node& layer, const Node* chunk, const CellRange& range, TileGrid& grid) {
  const Node format = layer.is_xml() ? layer["data"] : layer;
  const Node data = chunk == nullptr ? layer["data"] : (layer.is_xml() ? *chunk : (*chunk)["data"]);
  const std::string_view encoding = format["encoding"].text("");
  CellWriter cells(layer, data, range, grid);
  if (data.is_array()) {
    data.each_number([&](std::uint32_t gid) { cells.add(gid); });
  } else if (encoding == "base64") {
    read_base64(data.text(), format["compression"].text(""), cells);
  } else if (encoding == "csv") {
    read_csv(data.text(), cells);
  } else if (!encoding.empty()) {
    cells.refuse("uses the encoding \"", encoding, "\", which is not supported");
  } else {
    for (const Node& tile : data.list("tile", "tiles")) {
      cells.add(static_cast<std::uint32_t>(tile["gid"].whole(0)));
    }
  }
  cells.finish();
}

}  // namespace gmr::maps
