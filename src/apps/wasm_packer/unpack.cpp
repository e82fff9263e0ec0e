// The one file here that is linked into the web runtime. Until it has run, all static data is zero,
// so it can use no table, no string and no malloc. LZMA's decoder needs none.
#include <LzmaDec.h>

#include "apps/wasm_packer/packed_data.hpp"

extern "C" Byte __stack_high[];  // from the linker

namespace gmr::wasm {
namespace {

void* lend_probabilities(ISzAllocPtr /*allocator*/, std::size_t size) {
  static std::array<CLzmaProb, 8192> probabilities;
  return size <= sizeof probabilities ? probabilities.data() : nullptr;
}

// Before every other constructor, Emscripten's included.
[[gnu::constructor(0)]] void unpack_data() {
  const auto* header = reinterpret_cast<const PackedData*>(
      reinterpret_cast<std::uintptr_t>(__stack_high) - PackedData::below_stack_top);
  if (header->size == 0) return;  // a build that was not packed

  ISzAlloc allocator;  // braces might copy it from static data
  allocator.Alloc = &lend_probabilities;
  allocator.Free = [](ISzAllocPtr, void*) {};
  SizeT size = header->size;
  SizeT packed_size = header->packed_size;
  ELzmaStatus status = LZMA_STATUS_NOT_SPECIFIED;
  const SRes result =
      LzmaDecode(reinterpret_cast<Byte*>(header->address), &size,
                 reinterpret_cast<const Byte*>(header + 1), &packed_size, header->properties.data(),
                 LZMA_PROPS_SIZE, LZMA_FINISH_END, &status, &allocator);
  if (result != SZ_OK || size != header->size) __builtin_trap();
}

}  // namespace
}  // namespace gmr::wasm
