# A part is a folder of src/ with a CMakeLists.txt that says what it uses. scripts/boundaries.rb reads
# the same declarations, and fails `./dev lint` on an include that they do not allow.

# The standard headers are a third of the time that a source takes to compile, so all parts share one
# precompiled copy.
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/generated/empty.cpp" CONTENT "")
add_library(standard_headers OBJECT "${PROJECT_BINARY_DIR}/generated/empty.cpp")
target_precompile_headers(standard_headers PRIVATE <algorithm> <array> <chrono> <cmath> <functional>
                          <map> <memory> <optional> <set> <span> <stdexcept> <string>
                          <unordered_map> <unordered_set> <variant> <vector>)

# Compiles the sources of each folder as one, which shortens a first build and slows one after an edit.
# Two files of a folder must therefore not give different things one name, even in unnamed namespaces.
function(gmr_join_sources target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${GMR_UNITY_BUILD} UNITY_BUILD_MODE GROUP)
  foreach(source IN LISTS ARGN)
    file(STRINGS "${source}" leaks_macros REGEX "^#include <windows.h>")
    if(leaks_macros)
      continue()
    endif()
    get_filename_component(folder "${source}" DIRECTORY)
    get_filename_component(folder "${folder}" NAME)
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${folder})
  endforeach()
endfunction()

# Makes the library gmr_<folder> from every source in this folder that is in no part inside it.
# USES names other parts, and LIBRARIES third-party targets that only this part's sources see.
function(gmr_part)
  cmake_parse_arguments(PART "" "" "USES;LIBRARIES" ${ARGN})
  get_filename_component(name "${CMAKE_CURRENT_SOURCE_DIR}" NAME)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  file(GLOB inner_parts RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */CMakeLists.txt)
  foreach(inner IN LISTS inner_parts)
    get_filename_component(inner "${inner}" DIRECTORY)
    list(FILTER sources EXCLUDE REGEX "/src/${name}/${inner}/")
  endforeach()
  add_library(gmr_${name} STATIC ${sources})
  list(TRANSFORM PART_USES PREPEND gmr_)
  target_include_directories(gmr_${name} PUBLIC "${PROJECT_SOURCE_DIR}/src")
  target_link_libraries(gmr_${name} PUBLIC ${PART_USES} PRIVATE ${PART_LIBRARIES})
  target_precompile_headers(gmr_${name} REUSE_FROM standard_headers)
  gmr_warn(gmr_${name})
  gmr_join_sources(gmr_${name} ${sources})
  if(name IN_LIST GMR_HOT_PARTS)
    target_compile_options(gmr_${name} PRIVATE $<$<CONFIG:Release>:-Os>)
  endif()
endfunction()

# A part under src/modules. Every module may use the foundations, so it names only other modules.
function(gmr_module)
  gmr_part(${ARGN} USES base lifetime geometry files script)
endfunction()

# A part under src/apps that is a program. Further arguments go to add_executable.
function(gmr_program target)
  cmake_parse_arguments(PART "" "" "SOURCES;USES;LIBRARIES" ${ARGN})
  add_executable(${target} ${PART_UNPARSED_ARGUMENTS} ${PART_SOURCES})
  list(TRANSFORM PART_USES PREPEND gmr_)
  target_link_libraries(${target} PRIVATE musl_maths ${PART_USES} ${PART_LIBRARIES})
  gmr_warn(${target})
endfunction()

if(CMAKE_CROSSCOMPILING)
  set(GMR_RUBYC "${PROJECT_BINARY_DIR}/host/rubyc")
else()
  set(GMR_RUBYC "$<TARGET_FILE:rubyc>")
endif()

# Compiles the Ruby of some folders of src/, in their order and then by name, into one piece of
# bytecode that `target` has as gmr::<name>(). Backtraces show a file as (gmr)/ and its path in src/.
function(gmr_embed_ruby target name)
  set(generated "${PROJECT_BINARY_DIR}/generated")
  file(MAKE_DIRECTORY "${generated}")
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/src" "${generated}/(gmr)" SYMBOLIC)
  foreach(folder IN LISTS ARGN)
    file(GLOB_RECURSE found CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/src"
         "${PROJECT_SOURCE_DIR}/src/${folder}/*.rb")
    list(APPEND scripts ${found})
  endforeach()
  list(TRANSFORM scripts PREPEND "${PROJECT_SOURCE_DIR}/src/" OUTPUT_VARIABLE paths)
  list(TRANSFORM scripts PREPEND "(gmr)/")
  add_custom_command(OUTPUT "${generated}/${name}.mrb" DEPENDS ${paths} rubyc "${GMR_RUBYC}"
                     COMMAND "${GMR_RUBYC}" "${name}.mrb" ${scripts}
                     WORKING_DIRECTORY "${generated}" COMMENT "Compiling Ruby for ${name}" VERBATIM)
  gmr_embed(${target} ${name} "${generated}/${name}.mrb")
endfunction()
