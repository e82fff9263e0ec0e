# Windows, input and gamepads. Sound is miniaudio's job, and drawing is our own.
if(EMSCRIPTEN)
  set(sdl_options "-DCMAKE_C_FLAGS_RELEASE=-O2 -DNDEBUG -DSDL_LEAN_AND_MEAN")  # no software blitters
endif()
gmr_build(sdl -DSDL_STATIC=ON -DSDL_SHARED=OFF -DSDL_TEST_LIBRARY=OFF -DSDL_GPU=OFF -DSDL_RENDER=OFF
          -DSDL_CAMERA=OFF -DSDL_VULKAN=OFF -DSDL_AUDIO=OFF -DSDL_DIALOG=OFF ${sdl_options})
set(SDL3_DIR "${sdl_PREFIX}/lib/cmake/SDL3")
find_package(SDL3 CONFIG REQUIRED)
gmr_offer(sdl LINK SDL3::SDL3-static)
