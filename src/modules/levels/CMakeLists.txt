gmr_module(USES transform storage graphics tilemap physics LIBRARIES dep::pugixml dep::yyjson dep::zlib)
