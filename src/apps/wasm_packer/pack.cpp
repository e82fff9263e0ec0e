#include "apps/wasm_packer/pack.hpp"

#include <LzmaEnc.h>

#include <algorithm>
#include <cstdlib>
#include <stdexcept>

#include "apps/wasm_packer/packed_data.hpp"

namespace gmr::wasm {
namespace {

// Memory as it starts, from address 0 to the end of the last segment.
std::string initial_memory(std::string_view data_section) {
  Reader reader(data_section);
  std::string memory;
  for (std::uint32_t count = reader.number(); count > 0; --count) {
    if (reader.number() != 0) throw std::runtime_error("a data segment has no fixed address");
    const std::size_t address = reader.constant();
    const std::string_view bytes = reader.sized();
    memory.resize(std::max(memory.size(), address + bytes.size()));
    memory.replace(address, bytes.size(), bytes);
  }
  return memory;
}

// The first global is the stack pointer.
std::uint32_t stack_top(std::string_view globals_section) {
  Reader reader(globals_section);
  reader.number();
  if (reader.bytes(2) != "\x7F\x01") throw std::runtime_error("there is no stack pointer");
  return reader.constant();
}

std::string pack(std::string_view memory) {
  const std::size_t address = memory.find_first_not_of('\0');
  const std::string_view data = memory.substr(address);

  CLzmaEncProps settings;
  LzmaEncProps_Init(&settings);
  settings.level = 9;
  settings.reduceSize = data.size();
  const ISzAlloc heap{[](ISzAllocPtr, std::size_t size) { return std::malloc(size); },
                      [](ISzAllocPtr, void* block) { std::free(block); }};
  PackedData header{};
  SizeT properties_size = header.properties.size();
  // The other half is for the frames that unpack it.
  std::string stream(PackedData::below_stack_top / 2, '\0');
  SizeT packed_size = stream.size();
  if (LzmaEncode(reinterpret_cast<Byte*>(stream.data()), &packed_size,
                 reinterpret_cast<const Byte*>(data.data()), data.size(), &settings,
                 header.properties.data(), &properties_size, 0, nullptr, &heap, &heap) != SZ_OK) {
    throw std::runtime_error("the data does not fit: raise PackedData::below_stack_top");
  }
  header.address = static_cast<std::uint32_t>(address);
  header.size = static_cast<std::uint32_t>(data.size());
  header.packed_size = static_cast<std::uint32_t>(packed_size);
  return std::string(reinterpret_cast<const char*>(&header), sizeof header)
      .append(stream, 0, packed_size);
}

}  // namespace

void pack_data(Module& module) {
  const std::string memory = initial_memory(module.section(SectionId::data));
  const std::uint32_t top = stack_top(module.section(SectionId::globals));
  if (top < memory.size() + PackedData::below_stack_top) {
    throw std::runtime_error("the stack must follow the data, and have room for it packed");
  }
  // One segment, in memory 0.
  module.section(SectionId::data) =
      number(1) + number(0) + constant(top - PackedData::below_stack_top) + sized(pack(memory));
  module.remove(SectionId::data_count);
}

}  // namespace gmr::wasm
