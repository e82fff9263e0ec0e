gmr_module(USES audio graphics i18n input storage window)
