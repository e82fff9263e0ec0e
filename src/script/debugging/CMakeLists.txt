# What a debugger needs of the VM. It is a part of its own, so that no exported game links it.
if(EMSCRIPTEN)
  return()
endif()

gmr_part(USES base lifetime script)
