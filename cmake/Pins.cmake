# The pinned third-party sources.
#
# PACKAGE and SHA256 name a Debian source package and the hash of its upstream tarball. The hash is
# the pin, because Debian's own revision moves with every update. SUITE is Debian's stable release
# unless it is given. GIT and TAG name the same release, for systems without apt and for when Debian
# no longer serves it. AFTER_CLONE is a command that adds what the tarball has and a clone lacks.

set(GMR_DEBIAN_SUITE trixie)

function(gmr_pin name)
  cmake_parse_arguments(PIN "" "SUITE;PACKAGE;SHA256;GIT;TAG;AFTER_CLONE" "" ${ARGN})
  if(NOT PIN_SUITE)
    set(PIN_SUITE ${GMR_DEBIAN_SUITE})
  endif()
  foreach(field SUITE PACKAGE SHA256 GIT TAG AFTER_CLONE)
    set(GMR_PIN_${name}_${field} "${PIN_${field}}" PARENT_SCOPE)
  endforeach()
endfunction()

gmr_pin(mruby PACKAGE mruby
  SHA256 53088367e3d7657eb722ddfacb938f74aed1f8538b3717fe0b6eb8f58402af65
  GIT https://github.com/mruby/mruby TAG 3.3.0)
gmr_pin(prism SUITE forky PACKAGE ruby-prism
  SHA256 a02e3698cd3c905eb9d19123d5e1e67375fc1b82035c0aa2708d2215d05367c5
  GIT https://github.com/ruby/prism TAG v1.9.0
  AFTER_CLONE "ruby templates/template.rb")
gmr_pin(sljit PACKAGE pcre2  # which carries it in deps/
  SHA256 8d28d7f2c3b970c3a4bf3776bcbb5adfc923183ce74bc8df1ebaad8c1985bd07
  GIT https://github.com/PCRE2Project/pcre2 TAG pcre2-10.46
  AFTER_CLONE "git submodule update --init deps/sljit")
gmr_pin(sdl PACKAGE libsdl3
  SHA256 dede2b1f08d2a7c6c5ec558258de75c846c5e3ea5e5687f8b2f9d896c8467335
  GIT https://github.com/libsdl-org/SDL TAG release-3.2.10)
gmr_pin(miniaudio PACKAGE miniaudio
  SHA256 c16866ce5071744f60874f9b0e0c2dbee2dfea96ac2c43a06a02cd1df23a019c
  GIT https://github.com/mackron/miniaudio TAG 0.11.22)
gmr_pin(stb PACKAGE libstb
  SHA256 a3a5820445a7dd063516bb542a5cd54ced8efc9c5a30bfbaae1bab6dec2c1a74
  GIT https://github.com/nothings/stb TAG 5c20573)
gmr_pin(freetype PACKAGE freetype
  SHA256 686ec73cbf6783b245dd068a09ce807b729ac0f8a46dd70f7867923c32fdf4de
  GIT https://github.com/freetype/freetype TAG VER-2-13-3)
gmr_pin(yyjson PACKAGE yyjson
  SHA256 ae6fde69a193e10afab426ef13f113d6903446405f9db9ee98bfb572bd6c961a
  GIT https://github.com/ibireme/yyjson TAG 0.10.0)
gmr_pin(pugixml PACKAGE pugixml
  SHA256 610f98375424b5614754a6f34a491adbddaaec074e9044577d965160ec103d2e
  GIT https://github.com/zeux/pugixml TAG v1.14)
gmr_pin(cli11 PACKAGE cli11
  SHA256 0b8fbf2398875f15f30a675c7f412123a2aaa38df2863e991de72004fd5f1292
  GIT https://github.com/CLIUtils/CLI11 TAG v2.4.1)
gmr_pin(cgif PACKAGE cgif
  SHA256 d6cb312c7da2c6c9f310811aa3658120c0316ba130c48a012e7baf3698920fe9
  GIT https://github.com/dloebl/cgif TAG v0.5.0)
gmr_pin(oniguruma PACKAGE libonig
  SHA256 001aa1202e78448f4c0bf1a48c76e556876b36f16d92ce3207eccfd61d99f2a0
  GIT https://github.com/kkos/oniguruma TAG v6.9.9)
gmr_pin(zlib PACKAGE zlib
  SHA256 60dd315c07f616887caa029408308a018ace66e3d142726a97db164b3b8f69fb
  GIT https://github.com/madler/zlib TAG v1.3.1)
gmr_pin(musl PACKAGE musl
  SHA256 a9a118bbe84d8764da0ea0d28b3ab3fae8477fc7e4085d90102b8596fc7c75e4
  GIT https://git.musl-libc.org/git/musl TAG v1.2.5)
gmr_pin(utf8proc PACKAGE utf8proc
  SHA256 18c1626e9fc5a2e192311e36b3010bfc698078f692888940f1fa150547abb0c1
  GIT https://github.com/JuliaStrings/utf8proc TAG v2.9.0)
gmr_pin(yoga SUITE forky PACKAGE yoga
  SHA256 9b7acf18282d6056917b969877ff32088c40af6aed7e8789d4d73b4ac1cc8d5b
  GIT https://github.com/facebook/yoga TAG v3.2.1)
gmr_pin(font PACKAGE fonts-atkinson-hyperlegible
  SHA256 f1137ead60ee077a32fbdbc080fa3b90c082ca4edbe28b5a3f7f6c5bc9037e43
  GIT https://github.com/googlefonts/atkinson-hyperlegible TAG 1cb3116)
gmr_pin(harfbuzz PACKAGE harfbuzz
  SHA256 620e3468faec2ea8685d32c46a58469b850ef63040b3565cde05959825b48227
  GIT https://github.com/harfbuzz/harfbuzz TAG 10.2.0)
gmr_pin(sheenbidi SUITE forky PACKAGE sheenbidi
  SHA256 c009ee6153991998f4fa42af7ca3b1494cb716522d85cf8ebd7b869f6a459301
  GIT https://github.com/Tehreer/SheenBidi TAG v3.0.0)
gmr_pin(unibreak PACKAGE libunibreak
  SHA256 890674996168ef5ba143d80d49ab8b61594a4eb70198dcac76caf6e1bd264a41
  GIT https://github.com/adah1972/libunibreak TAG libunibreak_6_1)
gmr_pin(ogg PACKAGE libogg
  SHA256 c4d91be36fc8e54deae7575241e03f4211eb102afb3fc0775fbbc1b740016705
  GIT https://github.com/xiph/ogg TAG v1.3.5)
gmr_pin(vorbis PACKAGE libvorbis
  SHA256 0e982409a9c3fc82ee06e08205b1355e5c6aa4c36bca58146ef399621b0ce5ab
  GIT https://github.com/xiph/vorbis TAG v1.3.7)
gmr_pin(opus PACKAGE opus
  SHA256 65c1d2f78b9f2fb20082c38cbe47c951ad5839345876e46941612ee87f9a7ce1
  GIT https://github.com/xiph/opus TAG v1.5.2)
gmr_pin(opusfile PACKAGE opusfile
  SHA256 118d8601c12dd6a44f52423e68ca9083cc9f2bfe72da7a8c1acb22a80ae3550b
  GIT https://github.com/xiph/opusfile TAG v0.12)
gmr_pin(libwebp PACKAGE libwebp
  SHA256 7d6fab70cf844bf6769077bd5d7a74893f8ffd4dfb42861745750c63c2a5c92c
  GIT https://github.com/webmproject/libwebp TAG v1.5.0)
gmr_pin(libzstd PACKAGE libzstd
  SHA256 0c092ef267edce57ba7f3f2645c861f72eaf5e76273c6c3632869423464b90a5
  GIT https://github.com/facebook/zstd TAG v1.5.7)
gmr_pin(lzma PACKAGE 7zip
  SHA256 077c424cd50001e2be8847892522bc83e807e0b9448af1b69512c03d769c88ef
  GIT https://github.com/ip7z/7zip TAG 25.01)
gmr_pin(cppdap PACKAGE cppdap
  SHA256 f8c80d6bfdd2e61bf527267629d723860feafee2ec9217901ab4bb4fe403b8ef
  GIT https://github.com/google/cppdap TAG dap-1.58.0-a)
gmr_pin(box2d PACKAGE box2d
  SHA256 d6b4650ff897ee1ead27cf77a5933ea197cbeef6705638dd181adc2e816b23c2
  GIT https://github.com/erincatto/box2d TAG v2.4.1)
