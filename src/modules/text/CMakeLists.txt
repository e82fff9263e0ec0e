gmr_module(USES transform graphics
           LIBRARIES dep::freetype dep::harfbuzz dep::pugixml dep::sheenbidi dep::unibreak)
gmr_embed(gmr_text default_font_file "${GMR_DEFAULT_FONT}")
