gmr_module(USES transform graphics LIBRARIES dep::freetype)
gmr_embed(gmr_text default_font_file "${GMR_DEFAULT_FONT}")
