gmr_part(USES base LIBRARIES dep::harfbuzz dep::libwebp dep::stb dep::yyjson dep::zlib)
