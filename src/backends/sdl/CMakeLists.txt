gmr_part(USES base files graphics input window LIBRARIES dep::sdl)
