# `cmake --install` and CPack. An installed gmr finds its files in ../share/gmr, wherever it lies.
if(EMSCRIPTEN)
  return()
endif()

# Only in a release: with a static runtime, a sanitizer misses each throw and then blames good code.
if(NOT APPLE AND CMAKE_BUILD_TYPE STREQUAL "Release")
  target_link_options(gmr PRIVATE -static-libstdc++ -static-libgcc)
  target_link_libraries(gmr PRIVATE $<TARGET_NAME_IF_EXISTS:older_glibc>)
endif()
install(TARGETS gmr RUNTIME DESTINATION bin)
# Laid out as in the source, so that the links between the pages hold.
install(FILES README.md LICENSE DESTINATION share/gmr)
install(DIRECTORY docs templates examples "${PROJECT_BINARY_DIR}/sig" DESTINATION share/gmr
        REGEX "/game/data$|/(templates|examples)/[^/]+/dist$|\\.(actual|diff)\\.png$" EXCLUDE)
install(FILES "${GMR_RUNTIME_FOLDER}/LICENSES.txt" DESTINATION share/doc/gmr RENAME copyright)

# This build's runtime, and those of the other presets that have been built by then.
install(DIRECTORY "${GMR_RUNTIME_FOLDER}" DESTINATION share/gmr/runtimes USE_SOURCE_PERMISSIONS)
foreach(program release/runtimes/linux/player release/runtimes/macos/player web/runtimes/web/gmr.wasm
        windows/runtimes/windows/player.exe)
  get_filename_component(folder "${PROJECT_SOURCE_DIR}/build/${program}" DIRECTORY)
  if(NOT folder MATCHES "/${GMR_PLATFORM}$")
    install(CODE "if(EXISTS [[${PROJECT_SOURCE_DIR}/build/${program}]])
      file(INSTALL [[${folder}]] DESTINATION \"\${CMAKE_INSTALL_PREFIX}/share/gmr/runtimes\"
           USE_SOURCE_PERMISSIONS)
    endif()")
  endif()
endforeach()

set(CPACK_PACKAGE_FILE_NAME "gmr-${PROJECT_VERSION}-${GMR_PLATFORM}-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_SOURCE_DIR}/dist")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "2D game engine for Ruby")
set(CPACK_PACKAGE_CONTACT "The gmr project")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)

find_program(GMR_DPKG dpkg)
if(WIN32)
  set(CPACK_GENERATOR ZIP)
elseif(GMR_DPKG AND GMR_PLATFORM STREQUAL "linux")
  set(CPACK_GENERATOR TGZ DEB)
else()
  set(CPACK_GENERATOR TGZ)
endif()

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Runs games with hot reload, tests them, and exports them to the web, Linux, Windows and macOS.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# These are loaded at run time, where dpkg cannot see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "libegl1, libgl1, libx11-6, libxcursor1, libxext6, libxfixes3, libxi6, libxrandr2")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libasound2, libgl1-mesa-dri, libpulse0, libudev1")
include(CPack)
