# Benchmarks in C++. They are built only on request, and only if Google Benchmark is installed.
find_package(benchmark QUIET)
if(benchmark_FOUND)
  file(GLOB sources CONFIGURE_DEPENDS areas/*.cpp)
  add_executable(areas_bench EXCLUDE_FROM_ALL ${sources})
  target_link_libraries(areas_bench PRIVATE gmr_physics benchmark::benchmark)
  gmr_warn(areas_bench)
endif()

gmr_program(timeline_bench EXCLUDE_FROM_ALL SOURCES timeline.cpp USES devtools)
