gmr_module(USES transform graphics LIBRARIES dep::miniaudio dep::vorbis dep::opus)
