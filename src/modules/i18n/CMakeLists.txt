gmr_module(USES storage)
