# Ruby's parser. It has no CMake project, and gmr needs none of its optional parts.
gmr_fetch(prism)
include("${CMAKE_CURRENT_LIST_DIR}/../PrismLibrary.cmake")
gmr_offer(prism LINK prism)
