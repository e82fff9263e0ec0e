# Everyday Ruby must give in the engine what it gives in the system's Ruby.
file(GLOB topics CONFIGURE_DEPENDS expressions/*.txt)
foreach(topic IN LISTS topics)
  get_filename_component(name "${topic}" NAME_WE)
  add_test(NAME script.${name}
           COMMAND "${GMR_SYSTEM_RUBY}" "${CMAKE_CURRENT_SOURCE_DIR}/compare.rb" $<TARGET_FILE:gmr> "${topic}")
endforeach()

# mruby's own tests, on the patched source. They need a build of their own, so `./dev test deep`
# runs them, under the sanitizers.
list(JOIN GMR_MRUBY_DEFINES " " defines)
set(folder "${CMAKE_CURRENT_BINARY_DIR}/suite")
file(CONFIGURE OUTPUT "${folder}/config.rb" CONTENT [[
load "@PROJECT_SOURCE_DIR@/cmake/mruby_config.rb"
MRuby.targets["host"].gem core: "mruby-sprintf" # which the tests use
MRuby.targets["host"].enable_test
]] @ONLY)
add_custom_target(mruby_suite
  COMMAND "${CMAKE_COMMAND}" -E env "MRUBY_CONFIG=${folder}/config.rb" "MRUBY_BUILD_DIR=${folder}"
          "INSTALL_DIR=${folder}/bin" "GMR_DEFINES=${defines} MRB_DEBUG" "GMR_FLAGS=${GMR_MRUBY_FLAGS} -O1"
          "GMR_CC=${CMAKE_C_COMPILER}" "GMR_CXX=${CMAKE_CXX_COMPILER}"
          rake --multitask --jobs ${GMR_JOBS} test:lib
  WORKING_DIRECTORY "${mruby_SOURCE}" USES_TERMINAL VERBATIM)
