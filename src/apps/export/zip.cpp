#include "apps/export/zip.hpp"

#include <zlib.h>

#include <cstdint>
#include <new>

#include "apps/export/little_endian.hpp"
#include "base/error.hpp"

namespace gmr {
namespace {

constexpr std::uint32_t local_header = 0x04034b50;
constexpr std::uint32_t directory_header = 0x02014b50;
constexpr std::uint32_t directory_end = 0x06054b50;
constexpr int format_version = 20;
constexpr int made_on_unix = 3 << 8;  // tells readers to honour the permissions
constexpr int utf8_names = 1 << 11;
constexpr int first_of_january_2000 = (20 << 9) | (1 << 5) | 1;

// A field with every bit set would announce the 64-bit extension.
void put(std::string& out, std::uint64_t value, int size) {
  if (value + 1 >= std::uint64_t{1} << (size * 8)) {
    fail(Fault::range, "the game is over a zip archive's limit of 65,534 files or 4 GB: ",
         "export it without --zip and \"pack\"");
  }
  put_little_endian(out, value, size);
}

const Bytef* data_of(const std::string& bytes) {
  return reinterpret_cast<const Bytef*>(bytes.data());
}

// Raw deflate, or nothing where that would save no space.
std::string deflated(const std::string& bytes) {
  z_stream stream{};
  if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, -MAX_WBITS, 8, 0) != Z_OK) {
    throw std::bad_alloc();
  }
  std::string out(bytes.size(), '\0');
  stream.next_in = data_of(bytes);
  stream.next_out = reinterpret_cast<Bytef*>(out.data());
  stream.avail_in = stream.avail_out = static_cast<uInt>(bytes.size());
  const bool fitted = deflate(&stream, Z_FINISH) == Z_STREAM_END;
  out.resize(fitted ? stream.total_out : 0);
  deflateEnd(&stream);
  return out;
}

// The fields that an entry's local header and its line in the directory share.
std::string description(const BundleFile& file, const std::string& packed) {
  std::string out;
  put(out, format_version, 2);
  put(out, utf8_names, 2);
  put(out, packed.empty() ? 0 : Z_DEFLATED, 2);
  put(out, 0, 2);  // midnight
  put(out, first_of_january_2000, 2);
  put_little_endian(out, crc32_z(0, data_of(file.bytes), file.bytes.size()), 4);
  put(out, packed.empty() ? file.bytes.size() : packed.size(), 4);
  put(out, file.bytes.size(), 4);
  put(out, file.path.size(), 2);
  put(out, 0, 2);  // no extra field
  return out;
}

}  // namespace

std::string zip(const Bundle& files, Packing packing) {
  std::string archive;
  std::string directory;
  for (const BundleFile& file : files) {
    const std::string packed = packing == Packing::deflated ? deflated(file.bytes) : "";
    const std::string fields = description(file, packed);

    put(directory, directory_header, 4);
    put(directory, made_on_unix | format_version, 2);
    directory += fields;
    directory.append(8, '\0');  // comment length, disk, internal and MS-DOS attributes
    put(directory, file.executable ? 0100755 : 0100644, 2);
    put(directory, archive.size(), 4);
    directory += file.path;

    put(archive, local_header, 4);
    archive += fields;
    archive += file.path;
    archive += packed.empty() ? file.bytes : packed;
  }

  const std::size_t directory_start = archive.size();
  archive += directory;
  put(archive, directory_end, 4);
  put(archive, 0, 4);  // disk numbers
  put(archive, files.size(), 2);
  put(archive, files.size(), 2);
  put(archive, directory.size(), 4);
  put(archive, directory_start, 4);
  put(archive, 0, 2);  // no comment
  return archive;
}

}  // namespace gmr
