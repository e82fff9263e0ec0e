if(EMSCRIPTEN)
  return()
endif()

gmr_layer(export PUBLIC gmr_runtime PRIVATE dep::zlib $<$<PLATFORM_ID:Windows>:ws2_32>)
