gmr_module(USES transform graphics tilemap physics LIBRARIES dep::pugixml dep::yyjson dep::zlib)
