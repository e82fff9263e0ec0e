# The compiler as a program, for gmr_embed_ruby. It runs during the build, so a cross build makes it
# with this machine's compilers, from cmake/host_rubyc.
if(CMAKE_CROSSCOMPILING)
  include(ExternalProject)
  ExternalProject_Add(rubyc SOURCE_DIR "${PROJECT_SOURCE_DIR}/cmake/host_rubyc"
                      BINARY_DIR "${PROJECT_BINARY_DIR}/host" BUILD_BYPRODUCTS "${GMR_RUBYC}"
                      CMAKE_ARGS -DCMAKE_C_COMPILER=cc -DCMAKE_CXX_COMPILER=c++
                                 "-Dprism_SOURCE=${prism_SOURCE}" "-Dmruby_SOURCE=${mruby_SOURCE}"
                      BUILD_ALWAYS ON INSTALL_COMMAND "")
else()
  gmr_program(rubyc SOURCES main.cpp USES compiler)
endif()
