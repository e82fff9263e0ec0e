gmr_module(USES transform graphics input tilemap)
