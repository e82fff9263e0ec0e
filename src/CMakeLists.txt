# The parts of the engine, lowest first. docs/architecture.md says what belongs in each.

# Modules are bound, and their Ruby is loaded, in this order. Each comes after those that it uses.
set(GMR_MODULES
    core
    transform
    storage
    i18n
    graphics
    text
    particles
    input
    ui
    window
    audio
    saves
    animation
    tilemap
    physics
    rigid_bodies
    levels
    lighting
    scenes
    sequences
    state_machines
    console)
set(GMR_MODULES ${GMR_MODULES} PARENT_SCOPE)
list(TRANSFORM GMR_MODULES PREPEND modules/ OUTPUT_VARIABLE GMR_MODULE_FOLDERS)

foreach(part base lifetime geometry files script/compiler script ${GMR_MODULE_FOLDERS} backends/gl backends/sdl
        apps/rubyc engine devtools devtools/video script/debugging devtools/debugger
        devtools/monkey apps/export apps/cli apps/player apps/wasm_packer apps/web)
  add_subdirectory(${part})
endforeach()

# The signatures, gathered in the one folder that `gmr new` copies into a game.
file(GLOB_RECURSE signatures CONFIGURE_DEPENDS *.rbs)
file(REMOVE_RECURSE "${PROJECT_BINARY_DIR}/sig")
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/sig")
foreach(signature IN LISTS signatures)
  configure_file("${signature}" "${PROJECT_BINARY_DIR}/sig/" COPYONLY)
endforeach()
if(TARGET gmr)
  # The same as Ruby, for editors that do not read a project's RBS.
  find_program(GMR_SYSTEM_RUBY ruby REQUIRED)
  set(stubs "${PROJECT_BINARY_DIR}/sig/stubs.rb")
  add_custom_command(OUTPUT "${stubs}"
                     COMMAND "${GMR_SYSTEM_RUBY}" -E UTF-8 "${PROJECT_SOURCE_DIR}/scripts/stubs.rb" "${stubs}"
                     DEPENDS ${signatures} "${PROJECT_SOURCE_DIR}/scripts/stubs.rb"
                             "${PROJECT_SOURCE_DIR}/scripts/signatures.rb"
                     VERBATIM)
  add_custom_target(stubs DEPENDS "${stubs}")
  add_dependencies(gmr stubs)
endif()
