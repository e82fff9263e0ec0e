# Makes the library `prism` from the source in prism_SOURCE, for the engine and for host_rubyc.
file(GLOB_RECURSE prism_sources "${prism_SOURCE}/src/*.c")
add_library(prism STATIC ${prism_sources})
target_include_directories(prism SYSTEM PUBLIC "${prism_SOURCE}/include")
# For prism_xallocator.h.
target_include_directories(prism PUBLIC "${CMAKE_CURRENT_LIST_DIR}/../src/script/compiler")
target_compile_definitions(prism PUBLIC PRISM_BUILD_MINIMAL PRISM_HAS_NO_FILESYSTEM PRISM_XALLOCATOR
                           PRISM_DEPTH_MAXIMUM=1000)  # a browser's stack is small
target_compile_options(prism PRIVATE -w -ffunction-sections -fdata-sections
                       $<$<CONFIG:Release>:${GMR_FOR_SIZE}>)
