gmr_module(USES text input)
