# The layers, lowest first. docs/architecture.md says what belongs in each.

# Scaffolding while layers arrive: a layer with no source, or a library with no recipe, is skipped.
function(gmr_layer_if name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/src/${name}/*.cpp")
  set(links)
  foreach(item IN LISTS ARGN)
    if(TARGET ${item} OR item MATCHES "^(PUBLIC|PRIVATE)$")
      list(APPEND links ${item})
    endif()
  endforeach()
  if(sources)
    gmr_layer(${name} ${links})
  endif()
endfunction()

gmr_layer(core)
gmr_layer_if(assets PUBLIC gmr_core PRIVATE dep::stb dep::yyjson dep::pugixml dep::zlib)
gmr_layer_if(render PUBLIC gmr_core gmr_assets PRIVATE dep::freetype)
gmr_layer_if(audio PUBLIC gmr_core gmr_assets PRIVATE dep::miniaudio)
gmr_layer_if(platform PUBLIC gmr_core gmr_assets PRIVATE dep::sdl)
gmr_layer_if(ruby PUBLIC gmr_core dep::mruby PRIVATE dep::oniguruma)
gmr_layer_if(bindings PUBLIC gmr_ruby gmr_assets gmr_render gmr_audio gmr_platform)
