gmr_module(USES graphics)
