gmr_module(USES animation graphics scenes text)
