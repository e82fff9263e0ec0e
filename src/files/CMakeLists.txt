gmr_part(USES base LIBRARIES dep::harfbuzz dep::libwebp dep::minizip dep::stb dep::yyjson dep::zlib)
