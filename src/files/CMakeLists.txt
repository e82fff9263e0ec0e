gmr_part(USES base LIBRARIES dep::stb dep::yyjson dep::zlib)
