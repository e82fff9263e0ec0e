# Rigid bodies. The sources are compiled as one file, without the soft rope, and with a timer that reads
# no clock. Its asserts are on wherever the engine's self-checks are, or with GMR_BOX2D_ASSERTS.
option(GMR_BOX2D_ASSERTS "Keep Box2D's asserts in a release build" OFF)
gmr_fetch(box2d)
file(GLOB_RECURSE box2d_files RELATIVE "${box2d_SOURCE}/src" "${box2d_SOURCE}/src/*.cpp")
list(FILTER box2d_files EXCLUDE REGEX "b2_rope|b2_timer")
list(TRANSFORM box2d_files REPLACE "(.+)" "#include <\\1>\n")
string(JOIN "" box2d_includes ${box2d_files})
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/generated/box2d.cpp" CONTENT "${box2d_includes}
b2Timer::b2Timer() {}
void b2Timer::Reset() {}
float b2Timer::GetMilliseconds() const { return 0; }
")
add_library(box2d STATIC "${PROJECT_BINARY_DIR}/generated/box2d.cpp")
target_include_directories(box2d SYSTEM PUBLIC "${box2d_SOURCE}/include" PRIVATE "${box2d_SOURCE}/src")
# Its stack allocator aligns to only four bytes, and it reads a joint's type after its destructor.
target_compile_options(box2d PRIVATE -w -ffunction-sections -fdata-sections -fno-sanitize=alignment,vptr
                       $<$<BOOL:${GMR_BOX2D_ASSERTS}>:-UNDEBUG>)
if(EMSCRIPTEN)  # where size counts for more
  target_compile_options(box2d PRIVATE $<$<CONFIG:Release>:-Os>)
else()
  target_compile_options(box2d PRIVATE $<$<CONFIG:Release>:-O3>)
endif()
if(MINGW)  # GCC would join sinf and cosf into sincosf, whose object in MinGW has a second `sincos`
  target_compile_options(box2d PRIVATE -fno-builtin-sinf -fno-builtin-cosf)
endif()
target_link_libraries(box2d PUBLIC musl_sincosf)
gmr_offer(box2d LINK box2d)
