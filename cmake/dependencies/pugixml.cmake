# XML, for Tiled's maps. It is one source file.
gmr_fetch(pugixml)
add_library(pugixml STATIC "${pugixml_SOURCE}/src/pugixml.cpp")
target_include_directories(pugixml SYSTEM PUBLIC "${pugixml_SOURCE}/src")
target_compile_definitions(pugixml PUBLIC PUGIXML_NO_XPATH PUGIXML_NO_STL)
target_compile_options(pugixml PRIVATE -w)
gmr_offer(pugixml LINK pugixml)
