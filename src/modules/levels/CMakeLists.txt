gmr_module(USES transform storage graphics tilemap physics
           LIBRARIES dep::libzstd dep::oniguruma dep::pugixml dep::yyjson dep::zlib)
