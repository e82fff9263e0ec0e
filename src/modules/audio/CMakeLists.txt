gmr_module(LIBRARIES dep::miniaudio)
