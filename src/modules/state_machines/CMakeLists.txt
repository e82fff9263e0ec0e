gmr_module(USES input)
