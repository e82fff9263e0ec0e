# Shapes text. Its one amalgamated source is compiled with only what the engine uses: OpenType
# layout, the older `kern` table, variations and the PNGs of colour fonts. FreeType draws outlines.
gmr_fetch(harfbuzz)
add_library(harfbuzz STATIC "${harfbuzz_SOURCE}/src/harfbuzz.cc")
target_include_directories(harfbuzz SYSTEM PUBLIC "${harfbuzz_SOURCE}/src")
set(harfbuzz_omitted AAT ATEXIT BORING_EXPANSION BUFFER_MESSAGE BUFFER_SERIALIZE BUFFER_VERIFY CFF
    DRAW ERRNO FACE_COLLECT_UNICODES FALLBACK_SHAPE GETENV HINTING LAYOUT_COLLECT_GLYPHS
    LAYOUT_FEATURE_PARAMS LAYOUT_RARELY_USED LAYOUT_UNUSED MATH META METRICS MMAP MT NAME
    OT_FONT_GLYPH_NAMES PAINT SETLOCALE STYLE SUBSET_LAYOUT UCD_UNASSIGNED VERTICAL)
list(TRANSFORM harfbuzz_omitted PREPEND HB_NO_)
target_compile_definitions(harfbuzz PRIVATE ${harfbuzz_omitted} HB_DISABLE_DEPRECATED
                           HB_NO_PRAGMA_GCC_DIAGNOSTIC NDEBUG)
# Optimising for size also picks HarfBuzz's smaller tables, and compiles faster.
target_compile_options(harfbuzz PRIVATE -w ${GMR_FOR_SIZE} -g0 -fno-exceptions -fno-rtti -fno-threadsafe-statics
                       -fno-sanitize=all -ffunction-sections -fdata-sections)
if(EMSCRIPTEN)  # -fno-exceptions would pick a kind of longjmp that -fwasm-exceptions refuses
  target_compile_options(harfbuzz PRIVATE -sSUPPORT_LONGJMP=0)
endif()
gmr_offer(harfbuzz LINK harfbuzz)
