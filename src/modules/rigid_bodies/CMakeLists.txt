gmr_module(USES transform graphics physics LIBRARIES dep::box2d)
