# JSON, for saves, maps and sprite sheets.
if(EMSCRIPTEN)  # its forced inlining doubles its size
  set(yyjson_options "-DCMAKE_C_FLAGS_RELEASE=-O2 -DNDEBUG -Dyyjson_inline=inline")
endif()
gmr_build(yyjson -DYYJSON_DISABLE_UTILS=ON ${yyjson_options})
gmr_offer(yyjson INCLUDE "${yyjson_PREFIX}/include" LINK "${yyjson_PREFIX}/lib/libyyjson.a")
