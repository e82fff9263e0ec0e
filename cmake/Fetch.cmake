# Fetches, verifies, unpacks and patches pinned sources, in a cache that every clone shares.

include("${CMAKE_CURRENT_LIST_DIR}/Pins.cmake")

if(NOT "$ENV{XDG_CACHE_HOME}" STREQUAL "")
  set(cache_home "$ENV{XDG_CACHE_HOME}")
elseif(CMAKE_HOST_WIN32)
  set(cache_home "$ENV{LOCALAPPDATA}")
else()
  set(cache_home "$ENV{HOME}/.cache")
endif()
file(TO_CMAKE_PATH "${cache_home}/gmr" default_cache)
set(GMR_CACHE "${default_cache}" CACHE PATH "Where third-party sources and builds are kept")

# Runs a command with its output in `log`, which is shown only if the command fails.
function(gmr_run what log)
  execute_process(COMMAND ${ARGN} RESULT_VARIABLE status OUTPUT_FILE "${log}" ERROR_FILE "${log}")
  if(NOT status EQUAL 0)
    file(READ "${log}" output)
    message("${output}")
    message(FATAL_ERROR "Could not ${what} (${status}). The output above is kept in ${log}.")
  endif()
endfunction()

# The Debian mirror that apt is set up to use, or nothing on other systems.
function(gmr_debian_mirror out)
  execute_process(COMMAND apt-get indextargets --format "$(REPO_URI)" "Label: Debian"
                  OUTPUT_VARIABLE mirrors ERROR_QUIET)
  string(REGEX MATCH "^[^\n]+" mirror "${mirrors}")
  set(${out} "${mirror}" PARENT_SCOPE)
endfunction()

# Downloads with a private source list, which leaves the system's apt set-up alone. Makes no tarball
# if the suite has moved on from the pinned release.
function(gmr_download_from_debian name mirror tarball)
  set(suite "${GMR_PIN_${name}_SUITE}")
  set(apt "${GMR_CACHE}/apt/${suite}")
  file(LOCK "${GMR_CACHE}/apt.lock" GUARD FUNCTION)
  file(REMOVE_RECURSE "${apt}/incoming")
  file(MAKE_DIRECTORY "${apt}/lists/partial" "${apt}/cache/archives/partial" "${apt}/incoming")
  file(WRITE "${apt}/sources.list" "deb-src ${mirror} ${suite} main\n")
  set(apt_get apt-get -o "Dir::Etc::SourceList=${apt}/sources.list" -o Dir::Etc::SourceParts=-
      -o "Dir::State::Lists=${apt}/lists" -o "Dir::Cache=${apt}/cache" -o Acquire::Retries=3)
  get_property(updated GLOBAL PROPERTY GMR_APT_UPDATED_${suite})
  if(NOT updated)
    gmr_run("list Debian's source packages" "${apt}/update.log" ${apt_get} update)
    set_property(GLOBAL PROPERTY GMR_APT_UPDATED_${suite} TRUE)
  endif()
  execute_process(COMMAND ${apt_get} source --download-only --tar-only "${GMR_PIN_${name}_PACKAGE}"
                  WORKING_DIRECTORY "${apt}/incoming"
                  OUTPUT_FILE "${apt}/download.log" ERROR_FILE "${apt}/download.log")

  file(GLOB candidates "${apt}/incoming/*")
  foreach(candidate IN LISTS candidates)
    file(SHA256 "${candidate}" hash)
    if(hash STREQUAL "${GMR_PIN_${name}_SHA256}")
      file(RENAME "${candidate}" "${tarball}")
      return()
    endif()
  endforeach()
  message(STATUS "Debian ${suite} did not serve the pinned ${name} (see ${apt}/download.log). "
                 "Taking ${GMR_PIN_${name}_TAG} from ${GMR_PIN_${name}_GIT}.")
endfunction()

function(gmr_unpack name folder)
  set(tarball "${GMR_CACHE}/downloads/${name}-${GMR_PIN_${name}_SHA256}.tar")
  file(MAKE_DIRECTORY "${GMR_CACHE}/downloads")
  gmr_debian_mirror(mirror)
  if(NOT EXISTS "${tarball}" AND mirror AND NOT GMR_FROM_GIT)
    gmr_download_from_debian(${name} "${mirror}" "${tarball}")
  endif()
  if(EXISTS "${tarball}")
    file(REMOVE_RECURSE "${folder}.unpack")
    file(ARCHIVE_EXTRACT INPUT "${tarball}" DESTINATION "${folder}.unpack")
    file(GLOB top "${folder}.unpack/*")
    list(LENGTH top entries)
    if(NOT entries EQUAL 1)
      set(top "${folder}.unpack")
    endif()
    file(RENAME "${top}" "${folder}")
    file(REMOVE_RECURSE "${folder}.unpack")
  else()
    gmr_run("clone ${name}" "${folder}.log"
            git clone --filter=blob:none --no-checkout "${GMR_PIN_${name}_GIT}" "${folder}")
    gmr_run("check out ${name}" "${folder}.log"
            git -C "${folder}" checkout "${GMR_PIN_${name}_TAG}")
    separate_arguments(command UNIX_COMMAND "${GMR_PIN_${name}_AFTER_CLONE}")
    if(command)
      gmr_run("complete ${name}" "${folder}.log" "${CMAKE_COMMAND}" -E chdir "${folder}" ${command})
    endif()
  endif()
endfunction()

# The patches under cmake/patches/<name>, by the number that starts each name, whatever its group.
function(gmr_patches out name)
  file(GLOB_RECURSE patches CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/cmake/patches/${name}/*.patch")
  list(SORT patches COMPARE FILE_BASENAME)
  set(${out} "${patches}" PARENT_SCOPE)
endfunction()

# Sets `<name>_SOURCE` to the source of a pin, with its patches applied.
function(gmr_fetch name)
  gmr_patches(patches ${name})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${patches})
  gmr_key(key "${GMR_PIN_${name}_SHA256}" ${patches})
  set(folder "${GMR_CACHE}/sources/${name}-${key}")
  set(${name}_SOURCE "${folder}" PARENT_SCOPE)
  set_property(GLOBAL APPEND PROPERTY GMR_SOURCES "${folder}")  # for their licence notices

  file(LOCK "${folder}.lock" GUARD FUNCTION)
  if(EXISTS "${folder}/.gmr-ready")
    return()
  endif()
  message(STATUS "Fetching ${name}")
  file(REMOVE_RECURSE "${folder}")
  gmr_unpack(${name} "${folder}")
  foreach(patch IN LISTS patches)
    gmr_run("apply ${patch}" "${folder}.log" patch -p1 -d "${folder}" -i "${patch}")
  endforeach()
  file(TOUCH "${folder}/.gmr-ready")
endfunction()

# A short hash of some text and the contents of the files that follow it.
function(gmr_key out text)
  foreach(file IN LISTS ARGN)
    file(SHA256 "${file}" hash)
    string(APPEND text "${hash}")
  endforeach()
  string(SHA256 hash "${text}")
  string(SUBSTRING "${hash}" 0 12 hash)
  set(${out} "${hash}" PARENT_SCOPE)
endfunction()
