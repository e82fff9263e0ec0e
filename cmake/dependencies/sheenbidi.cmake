# Unicode's bidirectional algorithm, as one translation unit.
gmr_fetch(sheenbidi)
add_library(sheenbidi STATIC "${sheenbidi_SOURCE}/Source/SheenBidi.c")
target_include_directories(sheenbidi SYSTEM PUBLIC "${sheenbidi_SOURCE}/Headers"
                           PRIVATE "${sheenbidi_SOURCE}/Source")
target_compile_definitions(sheenbidi PRIVATE SB_CONFIG_UNITY SB_CONFIG_DISABLE_SCRATCH_MEMORY)
target_compile_options(sheenbidi PRIVATE -w -ffunction-sections -fdata-sections)
gmr_offer(sheenbidi LINK sheenbidi)
