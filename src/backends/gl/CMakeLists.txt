gmr_part(USES base files graphics LIBRARIES SDL3::Headers)
