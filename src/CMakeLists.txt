# The layers, lowest first. docs/architecture.md says what belongs in each.

gmr_layer(core)
gmr_layer(assets PUBLIC gmr_core PRIVATE dep::stb dep::yyjson dep::pugixml dep::zlib)
gmr_layer(render PUBLIC gmr_core gmr_assets PRIVATE dep::freetype SDL3::Headers)
gmr_layer(audio PUBLIC gmr_core gmr_assets PRIVATE dep::miniaudio)
gmr_layer(platform PUBLIC gmr_core gmr_assets PRIVATE dep::sdl)
gmr_layer(ruby PUBLIC gmr_core dep::mruby PRIVATE dep::oniguruma)
gmr_layer(bindings PUBLIC gmr_ruby gmr_assets gmr_render gmr_audio gmr_platform)
gmr_layer(runtime PUBLIC gmr_bindings)

gmr_embed(gmr_render default_font_file "${GMR_DEFAULT_FONT}")
set_property(SOURCE runtime/system.cpp cli/main.cpp APPEND PROPERTY COMPILE_DEFINITIONS
             GMR_VERSION="${PROJECT_VERSION}")
if(NOT EMSCRIPTEN)
  find_package(Threads REQUIRED)
  target_link_libraries(gmr_runtime PUBLIC Threads::Threads)
endif()

# The engine's Ruby, as one piece of bytecode. Sorting puts lib/core_ext before lib/gmr.
file(GLOB_RECURSE library CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}"
     "${PROJECT_SOURCE_DIR}/lib/*.rb")
list(TRANSFORM library PREPEND "${PROJECT_SOURCE_DIR}/" OUTPUT_VARIABLE library_paths)
set(bytecode "${PROJECT_BINARY_DIR}/generated/library.mrb")
add_custom_command(OUTPUT "${bytecode}" DEPENDS ${library_paths}
                   COMMAND "${GMR_MRBC}" -g -o "${bytecode}" ${library}
                   WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" COMMENT "Compiling lib/" VERBATIM)
gmr_embed(gmr_runtime library_bytecode "${bytecode}")

add_subdirectory(export)
add_subdirectory(player)
add_subdirectory(web)

if(NOT EMSCRIPTEN)
  file(GLOB sources CONFIGURE_DEPENDS cli/*.cpp)
  add_executable(gmr ${sources})
  target_link_libraries(gmr PRIVATE gmr_runtime dep::cli11 gmr_export)
  gmr_warn(gmr)
  file(RELATIVE_PATH source_from_build "${PROJECT_BINARY_DIR}" "${PROJECT_SOURCE_DIR}")
  set_property(SOURCE cli/resources.cpp APPEND PROPERTY COMPILE_DEFINITIONS
               GMR_SOURCE_FROM_BUILD="${source_from_build}")
endif()
