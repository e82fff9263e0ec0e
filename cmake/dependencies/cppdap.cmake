# The messages of the Debug Adapter Protocol. Only their types are built, as one file: cppdap's session
# leaves a wrong request unanswered, and none of its JSON libraries is the one that the engine has.
if(EMSCRIPTEN)
  return()
endif()

gmr_fetch(cppdap)
set(cppdap_files protocol_events protocol_requests protocol_response protocol_types typeinfo typeof)
list(TRANSFORM cppdap_files REPLACE "(.+)" "#include <\\1.cpp>\n")
string(JOIN "" cppdap_includes ${cppdap_files})
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/generated/cppdap.cpp" CONTENT "${cppdap_includes}")
add_library(cppdap STATIC "${PROJECT_BINARY_DIR}/generated/cppdap.cpp")
target_include_directories(cppdap SYSTEM PUBLIC "${cppdap_SOURCE}/include" PRIVATE "${cppdap_SOURCE}/src")
target_compile_options(cppdap PRIVATE -w -O0 -g0 -fno-sanitize=all -ffunction-sections -fdata-sections
                       $<$<BOOL:${MINGW}>:-Wa,-mbig-obj>)
gmr_offer(cppdap LINK cppdap)
