find_package(GTest REQUIRED)
include(GoogleTest)

# tests/<layer> mirrors src/<layer>, and becomes the program <layer>_tests.
foreach(layer core assets audio platform)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${layer}/*.cpp")
  if(sources)
    add_executable(${layer}_tests ${sources})
    target_include_directories(${layer}_tests PRIVATE .)
    target_link_libraries(${layer}_tests PRIVATE gmr_${layer} GTest::gtest_main)
    # The code under test is optimized. Optimizing GoogleTest's macros only takes time.
    target_compile_options(${layer}_tests PRIVATE -O0)
    gtest_discover_tests(${layer}_tests TEST_PREFIX "${layer}." DISCOVERY_MODE PRE_TEST)
  endif()
endforeach()
if(TARGET platform_tests)
  target_link_libraries(platform_tests PRIVATE dep::sdl)
endif()
