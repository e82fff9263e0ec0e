# mruby builds with its own Rakefile, from cmake/mruby_config.rb. Its own compiler, mrbc, is used
# only there, for the part of its library that is written in Ruby.

# The engine must see the same definitions as the library, since they change the layout of values.
set(GMR_MRUBY_DEFINES
    MRB_NO_BOXING MRB_INT64  # whole doubles and 64-bit integers on wasm32 too
    MRB_ARY_NO_EMBED  # compiled code reads every Array in one way
    MRB_UTF8_STRING MRB_ARY_LENGTH_MAX=0 MRB_STR_LENGTH_MAX=0
    MRB_GC_TURN_OFF_GENERATIONAL  # its major collections stall a frame for tens of milliseconds
    MRB_CALL_LEVEL_MAX=40000  # a call through `each` takes three levels
    MRB_STACK_MAX=0x1000000 MRB_STACK_EXTEND_DOUBLING
    MRB_METHOD_CACHE_SIZE=2048)

# A sanitizer must see inside the VM too: that is where Ruby's objects are freed, and where other
# threads interrupt a script.
string(REGEX MATCHALL "-f(no-)?sanitize[^ ]*" GMR_MRUBY_FLAGS "${CMAKE_CXX_FLAGS}")
if(GMR_MRUBY_FLAGS)
  list(APPEND GMR_MRUBY_FLAGS -O1 -g1)
endif()
list(PREPEND GMR_MRUBY_FLAGS "${GMR_DEPENDENCY_FLAGS}")
list(JOIN GMR_MRUBY_FLAGS " " GMR_MRUBY_FLAGS)

set(GMR_MRUBY_SOURCE "" CACHE PATH
    "A tree from `scripts/patches.rb unpack`, to build in place of the pinned and patched one")

function(gmr_build_mruby)
  gmr_fetch(mruby)
  set(configs "${PROJECT_SOURCE_DIR}/cmake/mruby_config.rb")
  if(CMAKE_CROSSCOMPILING)
    list(APPEND configs "${PROJECT_SOURCE_DIR}/cmake/mruby_cross_config.rb")
  endif()
  list(GET configs -1 config)
  get_filename_component(config "${config}" NAME)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${configs})
  get_filename_component(source_key "${mruby_SOURCE}" NAME)
  gmr_key(key "${source_key} ${GMR_COMPILER_KEY} ${GMR_MRUBY_DEFINES} ${GMR_MRUBY_FLAGS}" ${configs})
  set(prefix "${GMR_CACHE}/builds/mruby-${key}")
  if(GMR_MRUBY_SOURCE)
    set(mruby_SOURCE "${GMR_MRUBY_SOURCE}")
    set(prefix "${PROJECT_BINARY_DIR}/mruby")
  endif()
  set(mruby_SOURCE "${mruby_SOURCE}" PARENT_SCOPE)
  set(mruby_PREFIX "${prefix}" PARENT_SCOPE)

  find_program(GMR_RAKE rake REQUIRED)
  list(JOIN GMR_MRUBY_DEFINES " " defines)
  set(rake "${CMAKE_COMMAND}" -E chdir "${mruby_SOURCE}"
      "${CMAKE_COMMAND}" -E env "MRUBY_CONFIG=${prefix}/${config}"
      "MRUBY_BUILD_DIR=${prefix}" "INSTALL_DIR=${prefix}/bin" "GMR_DEFINES=${defines}"
      "GMR_FLAGS=${GMR_MRUBY_FLAGS}" "GMR_CC=${CMAKE_C_COMPILER}"
      "GMR_CXX=${CMAKE_CXX_COMPILER}" "GMR_AR=${CMAKE_AR}"
      "${GMR_RAKE}" --multitask --jobs ${GMR_JOBS} all)

  file(LOCK "${prefix}.lock" GUARD FUNCTION)
  file(COPY ${configs} DESTINATION "${prefix}")  # rake writes a lock file beside them
  if(GMR_MRUBY_SOURCE)
    add_custom_target(mruby COMMAND ${rake} USES_TERMINAL VERBATIM)
  endif()
  if(NOT EXISTS "${prefix}/.gmr-ready")
    message(STATUS "Building mruby")
    file(REMOVE_RECURSE "${prefix}/host")
    gmr_run("build mruby" "${prefix}.log" ${rake})
    file(TOUCH "${prefix}/.gmr-ready")
  endif()
endfunction()

# Each change to a patch builds mruby in a new folder. Its headers are copied to one that stays, so
# that only the sources that include a changed one are compiled again.
function(gmr_settle_mruby_headers out)
  set(built "${mruby_PREFIX}/host/include")
  if(GMR_MRUBY_SOURCE)
    set(${out} "${built}" PARENT_SCOPE)
    return()
  endif()
  set(settled "${PROJECT_BINARY_DIR}/generated/mruby")
  file(GLOB_RECURSE headers RELATIVE "${built}" "${built}/*.h")
  foreach(header IN LISTS headers)
    configure_file("${built}/${header}" "${settled}/${header}" COPYONLY)
  endforeach()
  set(${out} "${settled}" PARENT_SCOPE)
endfunction()

gmr_build_mruby()
gmr_settle_mruby_headers(mruby_HEADERS)
gmr_offer(mruby INCLUDE "${mruby_HEADERS}" LINK "${mruby_PREFIX}/host/lib/libmruby.a"
          DEFINE ${GMR_MRUBY_DEFINES} MRB_USE_CXX_EXCEPTION)
