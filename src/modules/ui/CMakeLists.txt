gmr_module(USES i18n graphics text input LIBRARIES dep::yoga)
