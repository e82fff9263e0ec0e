# It takes only the list of instructions from mruby, so that the build can run it without a VM.
gmr_part(LIBRARIES dep::prism)
target_include_directories(gmr_compiler SYSTEM PRIVATE "${mruby_SOURCE}/include")
