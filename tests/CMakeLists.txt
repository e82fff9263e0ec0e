find_package(GTest REQUIRED)
include(GoogleTest)

# tests/<layer> mirrors src/<layer>, and becomes the program <layer>_tests.
foreach(layer core assets audio platform)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${layer}/*.cpp")
  add_executable(${layer}_tests ${sources})
  target_include_directories(${layer}_tests PRIVATE .)
  target_link_libraries(${layer}_tests PRIVATE gmr_${layer} GTest::gtest_main)
  # The code under test is optimized. Optimizing GoogleTest's macros only takes time.
  target_compile_options(${layer}_tests PRIVATE -O0)
  gtest_discover_tests(${layer}_tests TEST_PREFIX "${layer}." DISCOVERY_MODE PRE_TEST)
endforeach()
target_link_libraries(platform_tests PRIVATE dep::sdl)

# The Ruby API, in the real engine: one test for each folder and way of collecting.
file(GLOB areas CONFIGURE_DEPENDS LIST_DIRECTORIES true RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/api"
     api/test/*)
list(FILTER areas EXCLUDE REGEX "\\.rb$|screenshots$")
foreach(area IN LISTS areas)
  get_filename_component(name "${area}" NAME)
  set(command gmr test "${CMAKE_CURRENT_SOURCE_DIR}/api" --only "${area}/")
  add_test(NAME api.${name} COMMAND ${command})
  add_test(NAME api.${name}.full_collections COMMAND ${command} --collector full)
  add_test(NAME api.${name}.partial_collections COMMAND ${command} --collector steps)
endforeach()

# Each example and template is played by its own tests.
file(GLOB games CONFIGURE_DEPENDS LIST_DIRECTORIES true "${PROJECT_SOURCE_DIR}/examples/*/game"
     "${PROJECT_SOURCE_DIR}/templates/*/game")
foreach(game IN LISTS games)
  get_filename_component(folder "${game}" DIRECTORY)
  get_filename_component(name "${folder}" NAME)
  add_test(NAME game.${name} COMMAND gmr test "${folder}")
endforeach()

# The binary as a developer meets it, driven from the system's Ruby.
find_program(GMR_SYSTEM_RUBY ruby REQUIRED)
file(GLOB scripts CONFIGURE_DEPENDS cli/*_test.rb)
foreach(script IN LISTS scripts)
  get_filename_component(name "${script}" NAME_WE)
  string(REGEX REPLACE "_test$" "" name "${name}")
  add_test(NAME cli.${name} COMMAND "${GMR_SYSTEM_RUBY}" -E UTF-8 "${script}")
  set_tests_properties(cli.${name} PROPERTIES ENVIRONMENT "GMR=$<TARGET_FILE:gmr>")
endforeach()

add_subdirectory(mruby)
add_subdirectory(export)
