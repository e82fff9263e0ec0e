if(EMSCRIPTEN)
  return()  # a web page has no command line
endif()

# Built as a library, since its headers alone are slow to compile.
gmr_build(cli11 -DCLI11_PRECOMPILED=ON -DCLI11_BUILD_TESTS=OFF -DCLI11_BUILD_EXAMPLES=OFF
          -DCLI11_BUILD_DOCS=OFF "-DCMAKE_CXX_FLAGS_RELEASE=-O1 -DNDEBUG" -DCMAKE_CXX_STANDARD=20)
gmr_offer(cli11 INCLUDE "${cli11_PREFIX}/include" LINK "${cli11_PREFIX}/lib/libCLI11.a"
          DEFINE CLI11_COMPILE)
