gmr_part(USES base lifetime compiler LIBRARIES dep::oniguruma dep::sljit)
target_link_libraries(gmr_script PUBLIC dep::mruby)
