gmr_part(USES base lifetime files script transform graphics text input gl engine)
gmr_embed_ruby(gmr_devtools devtools_bytecode devtools)
