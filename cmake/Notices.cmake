# Gathers the licences of everything that is linked into the engine, for exports and packages.

function(gmr_write_notices output)
  set(notices "This software is made with gmr, and contains parts of the works below.\n")
  macro(add_notice title file)
    file(READ "${file}" licence)
    string(APPEND notices "\n\n======== ${title} ========\n\n${licence}")
  endmacro()

  if(EXISTS "${PROJECT_SOURCE_DIR}/LICENSE")
    add_notice(gmr "${PROJECT_SOURCE_DIR}/LICENSE")
  endif()

  get_property(sources GLOBAL PROPERTY GMR_SOURCES)
  list(REMOVE_DUPLICATES sources)
  foreach(source IN LISTS sources)
    string(REGEX REPLACE ".*/(.*)-[0-9a-f]+$" "\\1" name "${source}")
    if(name STREQUAL sljit)  # only this part of its package is used, and its notice heads each file
      file(READ "${source}/deps/sljit/sljit_src/sljitLir.h" header LIMIT 2000)
      string(REGEX REPLACE "\\*/.*" "*/\n" header "${header}")
      string(APPEND notices "\n\n======== sljit ========\n\n${header}")
      continue()
    endif()
    if(name STREQUAL lzma)  # the rest of its package, which has other licences, is not used
      string(APPEND notices "\n\n======== lzma ========\n\nIgor Pavlov's LZMA decoder is in the public domain.\n")
      continue()
    endif()
    file(GLOB files "${source}/LICEN[CS]E*" "${source}/COPYING" "${source}/COPYRIGHT" "${source}/OFL.txt"
         "${source}/docs/FTL.TXT")
    if(name STREQUAL "libzstd")
      set(files "${source}/LICENSE")  # it offers a choice of two, and this is the BSD one
    endif()
    if(NOT files)
      message(FATAL_ERROR "${source} has no licence file that cmake/Notices.cmake knows of.")
    endif()
    foreach(file IN LISTS files)
      add_notice(${name} "${file}")
    endforeach()
  endforeach()
  string(APPEND notices "\nThis software is based in part on the work of the FreeType Team.\n")

  # The cross compilers link in libraries of their own.
  set(mingw_licence /usr/share/doc/mingw-w64-common/copyright)
  if(EMSCRIPTEN)
    add_notice(Emscripten "${EMSCRIPTEN_ROOT_PATH}/LICENSE")
  elseif(MINGW AND EXISTS "${mingw_licence}")
    add_notice(MinGW-w64 "${mingw_licence}")
  endif()
  file(WRITE "${output}" "${notices}")
endfunction()
