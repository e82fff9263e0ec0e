# Most current fonts keep their kerning in the GPOS table, which FreeType reads only when told to.
gmr_build(freetype -DFT_DISABLE_ZLIB=ON -DFT_DISABLE_BZIP2=ON -DFT_DISABLE_PNG=ON
          -DFT_DISABLE_HARFBUZZ=ON -DFT_DISABLE_BROTLI=ON
          "-DCMAKE_C_FLAGS_RELEASE=-O2 -DNDEBUG -DTT_CONFIG_OPTION_GPOS_KERNING")
gmr_offer(freetype INCLUDE "${freetype_PREFIX}/include/freetype2"
          LINK "${freetype_PREFIX}/lib/libfreetype.a")

gmr_fetch(font)
set(GMR_DEFAULT_FONT "${font_SOURCE}/fonts/ttf/AtkinsonHyperlegible-Regular.ttf")
