# Exports, played as a player would. Those that need the web or Windows runtime run only under
# `ctest -C all`, which is `./dev test all`.
function(gmr_export_test name)
  add_test(NAME export.${name} ${ARGN}
           COMMAND "${GMR_SYSTEM_RUBY}" -E UTF-8 "${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.rb")
  set_tests_properties(export.${name} PROPERTIES TIMEOUT 900 ENVIRONMENT "GMR=$<TARGET_FILE:gmr>")
endfunction()

gmr_export_test(package)
gmr_export_test(command)
if(GMR_PLATFORM STREQUAL "linux")
  gmr_export_test(linux)
  gmr_export_test(windows CONFIGURATIONS all)
endif()
foreach(name serve web_page web_saves web_input web_examples web_api)
  gmr_export_test(${name} CONFIGURATIONS all)
endforeach()
