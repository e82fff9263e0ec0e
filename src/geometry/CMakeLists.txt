gmr_part(USES base)
