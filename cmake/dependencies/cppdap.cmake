# The messages of the Debug Adapter Protocol. Only their types are built, as one file: cppdap's session
# leaves a wrong request unanswered, and none of its JSON libraries is the one that the engine has.
if(EMSCRIPTEN)
  return()
endif()

gmr_fetch(cppdap)
# Each message costs a second to compile and archive with MinGW, so the others are left out.
set(cppdap_messages Attach Breakpoint ConfigurationDone Continue Disconnect Error Evaluate ExceptionInfo
    Exited Initialize Initialized Launch Next Output Pause Scopes SetBreakpoints SetExceptionBreakpoints
    SetVariable StackTrace StepIn StepOut Stopped Terminate Terminated Threads Variables)
list(JOIN cppdap_messages "|" cppdap_messages)
set(cppdap_text "#include <protocol_types.cpp>\n#include <typeinfo.cpp>\n#include <typeof.cpp>\n")
foreach(kind events requests response)
  file(READ "${cppdap_SOURCE}/src/protocol_${kind}.cpp" all)
  string(REGEX MATCHALL "DAP_[A-Z_]+\\([\n ]*(${cppdap_messages})(Event|Request|Response),[^;]*" used "${all}")
  string(APPEND cppdap_text "namespace dap { ${used}; }\n")
endforeach()
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/generated/cppdap.cpp" CONTENT "@cppdap_text@" @ONLY)
add_library(cppdap STATIC "${PROJECT_BINARY_DIR}/generated/cppdap.cpp")
target_include_directories(cppdap SYSTEM PUBLIC "${cppdap_SOURCE}/include" PRIVATE "${cppdap_SOURCE}/src")
target_compile_options(cppdap PRIVATE -w -O1 -g0 -fno-sanitize=all -ffunction-sections -fdata-sections
                       $<$<BOOL:${MINGW}>:-Wa,-mbig-obj>)
gmr_offer(cppdap LINK cppdap)
