gmr_module(USES transform graphics physics)
