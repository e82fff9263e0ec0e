# JSON, for saves, maps and sprite sheets.
gmr_build(yyjson -DYYJSON_DISABLE_UTILS=ON)
gmr_offer(yyjson INCLUDE "${yyjson_PREFIX}/include" LINK "${yyjson_PREFIX}/lib/libyyjson.a")
