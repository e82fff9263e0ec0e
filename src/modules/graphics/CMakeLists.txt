gmr_module(USES transform storage)
