# Flexbox layout, for the UI. Its own build brings its tests, so the sources are compiled as one file.
gmr_fetch(yoga)
file(GLOB_RECURSE yoga_files RELATIVE "${yoga_SOURCE}" "${yoga_SOURCE}/yoga/*.cpp")
set(yoga_apart yoga/event/event.cpp)  # it has a private Node of its own
list(REMOVE_ITEM yoga_files ${yoga_apart})
list(TRANSFORM yoga_files REPLACE "(.+)" "#include <\\1>\n")
string(JOIN "" yoga_includes ${yoga_files})
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/generated/yoga.cpp" CONTENT "${yoga_includes}")
add_library(yoga STATIC "${PROJECT_BINARY_DIR}/generated/yoga.cpp" "${yoga_SOURCE}/${yoga_apart}")
target_include_directories(yoga SYSTEM PUBLIC "${yoga_SOURCE}")
target_compile_options(yoga PRIVATE -w -ffunction-sections -fdata-sections)
gmr_offer(yoga LINK yoga)
