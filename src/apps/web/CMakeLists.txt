# The web runtime: gmr.wasm, gmr.js (Emscripten's loader followed by page/*.js), and index.html.
if(NOT EMSCRIPTEN)
  return()
endif()

function(gmr_link_for_page target folder)
  # EM_JS needs the GNU dialect.
  set_target_properties(${target} PROPERTIES OUTPUT_NAME gmr CXX_EXTENSIONS ON
                        RUNTIME_OUTPUT_DIRECTORY "${folder}")
  target_link_options(${target} PRIVATE
    -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sALLOW_MEMORY_GROWTH -sALLOW_TABLE_GROWTH -sSTACK_SIZE=8MB
    -sINITIAL_MEMORY=64MB -sENVIRONMENT=web -sMODULARIZE -sEXPORT_NAME=createEngine -sINVOKE_RUN=0
    -sEXPORTED_RUNTIME_METHODS=FS,callMain,HEAPF32)
  foreach(script typing focus sound rumble page saves start)
    set(path "${CMAKE_CURRENT_SOURCE_DIR}/page/${script}.js")
    target_link_options(${target} PRIVATE "--extern-post-js=${path}")
    set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS "${path}")
  endforeach()
endfunction()

gmr_program(web SOURCES main.cpp page.cpp USES base input engine LIBRARIES idbfs.js)
gmr_link_for_page(web "${GMR_RUNTIME_FOLDER}")
gmr_pack_for_download(web)
gmr_pad_calls(web)
configure_file(page/index.html "${GMR_RUNTIME_FOLDER}/index.html" COPYONLY)

# The same engine with the developer's tools, which runs the API's tests in a browser.
gmr_program(web_tests EXCLUDE_FROM_ALL SOURCES test_main.cpp page.cpp USES base engine devtools
            LIBRARIES idbfs.js)
gmr_link_for_page(web_tests "${PROJECT_BINARY_DIR}/test-runtime")
gmr_pad_calls(web_tests)
