gmr_module(USES graphics input)
