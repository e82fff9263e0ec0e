# tests/ mirrors src/. A *_test.cpp is a GoogleTest of a part's logic, and a *_test.rb drives the real
# binary from the system's Ruby. tests/api holds the tests that run inside the engine.

find_package(GTest REQUIRED)
include(GoogleTest)
find_program(GMR_SYSTEM_RUBY ruby REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.cpp)
add_executable(unit_tests ${sources})
target_include_directories(unit_tests PRIVATE .)
list(TRANSFORM GMR_MODULES PREPEND gmr_ OUTPUT_VARIABLE modules)
target_link_libraries(unit_tests PRIVATE musl_maths ${modules} gmr_gl gmr_sdl dep::sdl GTest::gtest_main)
# The code under test is optimized. Optimizing GoogleTest's macros only takes time.
target_compile_options(unit_tests PRIVATE -O0)
target_precompile_headers(unit_tests PRIVATE <gtest/gtest.h> <random>)
gmr_join_sources(unit_tests ${sources})
gtest_discover_tests(unit_tests TEST_PREFIX unit. DISCOVERY_MODE PRE_TEST)

# The Ruby API, in the real engine: one test for each module, and way of running and of collecting.
file(GLOB areas CONFIGURE_DEPENDS LIST_DIRECTORIES true RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/api"
     api/test/*)
list(FILTER areas EXCLUDE REGEX "\\.rb$|screenshots$")
foreach(area IN LISTS areas)
  get_filename_component(name "${area}" NAME)
  set(command gmr test "${CMAKE_CURRENT_SOURCE_DIR}/api" --only "${area}/")
  add_test(NAME api.${name} COMMAND ${command} --jit off)
  add_test(NAME api.${name}.compiled COMMAND ${command} --jit always)
  add_test(NAME api.${name}.full_collections COMMAND ${command} --collector full)
  add_test(NAME api.${name}.partial_collections COMMAND ${command} --collector steps --jit always)
endforeach()

# Each example and template is played by its own tests.
file(GLOB games CONFIGURE_DEPENDS LIST_DIRECTORIES true "${PROJECT_SOURCE_DIR}/examples/*/game"
     "${PROJECT_SOURCE_DIR}/templates/*/game")
foreach(game IN LISTS games)
  get_filename_component(folder "${game}" DIRECTORY)
  get_filename_component(name "${folder}" NAME)
  add_test(NAME game.${name} COMMAND gmr test "${folder}")
endforeach()

# These need the web or Windows runtime, so they run only under `ctest -C all`: `./dev test all`.
set(needs_other_runtimes "^apps\\.export\\.(serve|web_.*|windows)$")
# Between them, these start every thread that the engine has. ThreadSanitizer runs them.
set(starts_threads "^(backends\\.gl\\..*|devtools\\.(reload|video|debugger\\.connection)|modules\\.audio\\..*|apps\\.cli\\.run)$")

file(GLOB_RECURSE scripts CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *_test.rb)
list(FILTER scripts EXCLUDE REGEX "^api/")
if(NOT GMR_PLATFORM STREQUAL "linux")
  list(FILTER scripts EXCLUDE REGEX "^apps/export/(linux|windows)")
endif()
foreach(script IN LISTS scripts)
  string(REPLACE "_test.rb" "" name "${script}")
  string(REPLACE "/" "." name "${name}")
  set(only_in "")
  if(name MATCHES "${needs_other_runtimes}")
    set(only_in CONFIGURATIONS all)
  endif()
  add_test(NAME ${name} ${only_in}
           COMMAND "${GMR_SYSTEM_RUBY}" -E UTF-8 "${CMAKE_CURRENT_SOURCE_DIR}/${script}")
  set_tests_properties(${name} PROPERTIES TIMEOUT 900 ENVIRONMENT "GMR=$<TARGET_FILE:gmr>")
  if(name MATCHES "export\\.web_")
    set_tests_properties(${name} PROPERTIES TIMEOUT 3600)  # WebKit is slow to compile on two cores
  endif()
  if(name MATCHES "${starts_threads}")
    set_tests_properties(${name} PROPERTIES LABELS threads)
  endif()
endforeach()
# In the deep tests it plays twelve games in real time.
set_tests_properties(apps.export.web_touch PROPERTIES TIMEOUT 2400)

add_subdirectory(script)
