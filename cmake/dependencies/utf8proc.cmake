# Decodes UTF-8. It is one source file, and the linker drops the Unicode tables that nothing uses.
gmr_fetch(utf8proc)
add_library(utf8proc STATIC "${utf8proc_SOURCE}/utf8proc.c")
target_include_directories(utf8proc SYSTEM PUBLIC "${utf8proc_SOURCE}")
target_compile_definitions(utf8proc PUBLIC UTF8PROC_STATIC)
target_compile_options(utf8proc PRIVATE -w -ffunction-sections -fdata-sections)
gmr_offer(utf8proc LINK utf8proc)
