# Builds each library once per compiler and set of options, into the shared cache, and offers it as
# a target named dep::<name>. They are built while configuring, so that every clone and every preset
# finds them ready.

include("${CMAKE_CURRENT_LIST_DIR}/Fetch.cmake")

cmake_host_system_information(RESULT GMR_JOBS QUERY NUMBER_OF_LOGICAL_CORES)
set(GMR_DEPENDENCY_FLAGS "-ffunction-sections -fdata-sections" CACHE STRING
    "Compiler flags for every third-party library")
set(GMR_COMPILER_KEY
    "${CMAKE_SYSTEM_NAME} ${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION} ${GMR_DEPENDENCY_FLAGS}")
if(APPLE)  # Every library's own build reads this.
  set(ENV{MACOSX_DEPLOYMENT_TARGET} "${CMAKE_OSX_DEPLOYMENT_TARGET}")
  string(APPEND GMR_COMPILER_KEY " ${CMAKE_SYSTEM_PROCESSOR} ${CMAKE_OSX_DEPLOYMENT_TARGET}")
elseif(LINUX AND CMAKE_CROSSCOMPILING)  # or another processor would be given the native libraries
  string(APPEND GMR_COMPILER_KEY " ${CMAKE_SYSTEM_PROCESSOR}")
endif()
set(ENV{CMAKE_POLICY_VERSION_MINIMUM} 3.5)  # or CMake 4 refuses Oniguruma's project

# Builds and installs a CMake project with the options given, and sets `<name>_PREFIX`.
function(gmr_build name)
  gmr_fetch(${name})
  set(${name}_SOURCE "${${name}_SOURCE}" PARENT_SCOPE)
  get_filename_component(source_key "${${name}_SOURCE}" NAME)
  set(options ${ARGN})
  if(EMSCRIPTEN)  # where every byte is downloaded
    list(PREPEND options "-DCMAKE_C_FLAGS_RELEASE=-Oz -DNDEBUG" "-DCMAKE_CXX_FLAGS_RELEASE=-Oz -DNDEBUG")
    list(TRANSFORM options REPLACE "=-O2" "=-Oz")
  endif()
  gmr_key(key "${source_key} ${GMR_COMPILER_KEY} ${options}")
  set(prefix "${GMR_CACHE}/builds/${name}-${key}")
  set(${name}_PREFIX "${prefix}" PARENT_SCOPE)

  file(LOCK "${prefix}.lock" GUARD FUNCTION)
  if(EXISTS "${prefix}/.gmr-ready")
    return()
  endif()
  message(STATUS "Building ${name}")
  if(CMAKE_TOOLCHAIN_FILE)
    set(compilers "-DCMAKE_TOOLCHAIN_FILE=${CMAKE_TOOLCHAIN_FILE}")
  else()
    set(compilers "-DCMAKE_C_COMPILER=${CMAKE_C_COMPILER}" "-DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER}")
  endif()
  gmr_run("configure ${name}" "${prefix}.log"
          "${CMAKE_COMMAND}" -S "${${name}_SOURCE}" -B "${prefix}.build" -G "${CMAKE_GENERATOR}"
          ${compilers} -DCMAKE_BUILD_TYPE=Release -DBUILD_SHARED_LIBS=OFF
          "-DCMAKE_C_FLAGS=${GMR_DEPENDENCY_FLAGS}" "-DCMAKE_CXX_FLAGS=${GMR_DEPENDENCY_FLAGS}"
          "-DCMAKE_C_FLAGS_RELEASE=-O2 -DNDEBUG" "-DCMAKE_CXX_FLAGS_RELEASE=-O2 -DNDEBUG"
          "-DCMAKE_INSTALL_PREFIX=${prefix}" -DCMAKE_INSTALL_LIBDIR=lib ${options})
  gmr_run("build ${name}" "${prefix}.log"
          "${CMAKE_COMMAND}" --build "${prefix}.build" --target install --parallel ${GMR_JOBS})
  file(REMOVE_RECURSE "${prefix}.build")
  file(TOUCH "${prefix}/.gmr-ready")
endfunction()

# Declares dep::<name>. Imported targets have system includes, so their warnings stay quiet.
function(gmr_offer name)
  cmake_parse_arguments(DEP "" "" "INCLUDE;LINK;DEFINE" ${ARGN})
  add_library(dep::${name} INTERFACE IMPORTED GLOBAL)
  target_include_directories(dep::${name} INTERFACE ${DEP_INCLUDE})
  target_link_libraries(dep::${name} INTERFACE ${DEP_LINK})
  target_compile_definitions(dep::${name} INTERFACE ${DEP_DEFINE})
endfunction()

file(GLOB recipes CONFIGURE_DEPENDS "${CMAKE_CURRENT_LIST_DIR}/dependencies/*.cmake")
foreach(recipe IN LISTS recipes)
  include("${recipe}")
endforeach()

# What this build adds to an export: its runtime, and the notices of the libraries above.
string(TOLOWER "${CMAKE_SYSTEM_NAME}" GMR_PLATFORM)
string(REPLACE emscripten web GMR_PLATFORM "${GMR_PLATFORM}")
string(REPLACE darwin macos GMR_PLATFORM "${GMR_PLATFORM}")
set(GMR_RUNTIME_FOLDER "${PROJECT_BINARY_DIR}/runtimes/${GMR_PLATFORM}")
include("${CMAKE_CURRENT_LIST_DIR}/Notices.cmake")
gmr_write_notices("${GMR_RUNTIME_FOLDER}/LICENSES.txt")
