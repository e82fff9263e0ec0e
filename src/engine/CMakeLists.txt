gmr_part(USES base lifetime files script transform graphics text input window gl sdl)
set_property(SOURCE system.cpp APPEND PROPERTY COMPILE_DEFINITIONS GMR_VERSION="${PROJECT_VERSION}")

# The engine knows the other modules only through their entries, bind_<module>.
foreach(module IN LISTS GMR_MODULES)
  string(APPEND declarations "std::unique_ptr<Subsystem> bind_${module}(ruby::Vm& vm);\n")
  string(APPEND entries "&bind_${module}, ")
  target_link_libraries(gmr_engine PRIVATE gmr_${module})
endforeach()
configure_file(module_list.cpp.in "${PROJECT_BINARY_DIR}/generated/module_list.cpp" @ONLY)
target_sources(gmr_engine PRIVATE "${PROJECT_BINARY_DIR}/generated/module_list.cpp")

gmr_embed_ruby(gmr_engine stdlib_bytecode script)
gmr_embed_ruby(gmr_engine library_bytecode ${GMR_MODULE_FOLDERS})
