# The desktop runtime: the program that an export names after its game.
if(EMSCRIPTEN)
  return()
endif()

gmr_program(player WIN32 SOURCES main.cpp places.cpp USES base files sdl engine LIBRARIES dep::cli11 dep::sdl)
set_target_properties(player PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${GMR_RUNTIME_FOLDER}")
if(APPLE)
  target_link_options(player PRIVATE -Wl,-dead_strip $<$<CONFIG:Release>:-Wl,-x>)
else()
  target_link_options(player PRIVATE -static-libstdc++ -static-libgcc -Wl,--gc-sections
                      $<$<CONFIG:Release>:-s>)
endif()

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  add_library(older_glibc OBJECT older_glibc.cpp)
  target_link_options(older_glibc INTERFACE -Wl,--wrap=arc4random)
  target_link_libraries(player PRIVATE older_glibc)
endif()

if(WIN32)
  enable_language(RC)
  find_program(GMR_SYSTEM_RUBY ruby REQUIRED)
  set(icon "${CMAKE_CURRENT_BINARY_DIR}/player.ico")
  add_custom_command(OUTPUT "${icon}" DEPENDS blank_icon.rb VERBATIM
                     COMMAND "${GMR_SYSTEM_RUBY}" "${CMAKE_CURRENT_SOURCE_DIR}/blank_icon.rb" "${icon}")
  set_source_files_properties(player.rc PROPERTIES
                              OBJECT_DEPENDS "${icon};${CMAKE_CURRENT_SOURCE_DIR}/player.manifest")
  add_library(player_resources OBJECT player.rc)
  target_include_directories(player_resources PRIVATE . "${CMAKE_CURRENT_BINARY_DIR}")
  target_link_libraries(player PRIVATE player_resources)
endif()
