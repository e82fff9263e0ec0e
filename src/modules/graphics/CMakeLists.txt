gmr_module(USES transform)
