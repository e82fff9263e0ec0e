# Unicode's line breaks and grapheme clusters. Its word breaks are left out.
gmr_fetch(unibreak)
set(unibreak_files eastasianwidthdef.c emojidef.c graphemebreak.c linebreak.c linebreakdata.c
    linebreakdef.c unibreakbase.c unibreakdef.c)
list(TRANSFORM unibreak_files PREPEND "${unibreak_SOURCE}/src/")
add_library(unibreak STATIC ${unibreak_files})
target_include_directories(unibreak SYSTEM PUBLIC "${unibreak_SOURCE}/src")
target_compile_options(unibreak PRIVATE -w -ffunction-sections -fdata-sections)
gmr_offer(unibreak LINK unibreak)
