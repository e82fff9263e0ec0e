# The web runtime: gmr.wasm, gmr.js (Emscripten's loader followed by page/*.js), and index.html.
if(NOT EMSCRIPTEN)
  return()
endif()

add_executable(web main.cpp)
target_link_libraries(web PRIVATE gmr_runtime idbfs.js)
gmr_warn(web)
# EM_JS needs the GNU dialect.
set_target_properties(web PROPERTIES OUTPUT_NAME gmr CXX_EXTENSIONS ON
                      RUNTIME_OUTPUT_DIRECTORY "${GMR_RUNTIME_FOLDER}")
target_link_options(web PRIVATE
  -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=8MB
  -sINITIAL_MEMORY=64MB -sENVIRONMENT=web -sMODULARIZE -sEXPORT_NAME=createEngine -sINVOKE_RUN=0
  -sEXPORTED_RUNTIME_METHODS=FS,callMain,HEAPF32)

foreach(script page saves start)
  set(path "${CMAKE_CURRENT_SOURCE_DIR}/page/${script}.js")
  target_link_options(web PRIVATE "--extern-post-js=${path}")
  set_property(TARGET web APPEND PROPERTY LINK_DEPENDS "${path}")
endforeach()
configure_file(page/index.html "${GMR_RUNTIME_FOLDER}/index.html" COPYONLY)
