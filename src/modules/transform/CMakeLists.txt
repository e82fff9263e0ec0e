gmr_module()
