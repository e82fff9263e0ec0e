# Part of ./dev: the compiler for the web.

emscripten_version=4.0.9
binaryen_version=121 # conda-forge pairs this Emscripten with 117, which fails at -O2

# Leaves an emcc on PATH: the one that is there already, or conda-forge's, installed in the cache.
use_emscripten() {
  if command -v emcc >/dev/null; then return; fi
  local emscripten=$cache/toolchains/emscripten-$emscripten_version
  local binaryen=$cache/toolchains/binaryen-$binaryen_version
  conda_install "$emscripten" "emscripten=$emscripten_version"
  conda_install "$binaryen" "binaryen=$binaryen_version"

  # The prefix's own bin folder stays off PATH, where it would hide node and python3.
  export PATH=$emscripten/lib/emscripten-$emscripten_version:$PATH
  export EM_CONFIG=$emscripten/gmr-config EMSDK_PYTHON=$emscripten/bin/python3
  [[ -f $EM_CONFIG ]] || cat >"$EM_CONFIG" <<TEXT
LLVM_ROOT = "$emscripten/bin"
NODE_JS = "$emscripten/bin/node"
BINARYEN_ROOT = "$binaryen"
TEXT
}

# conda_install PREFIX PACKAGE
conda_install() {
  if [[ -f $1/.gmr-ready ]]; then return; fi
  local conda
  conda=$(command -v micromamba || command -v mamba || command -v conda) ||
    die "$2 is missing: put it on PATH, or install micromamba to have it fetched"
  say "Installing $2 from conda-forge into $1"
  for _ in 1 2 3; do
    rm -rf "$1"
    if "$conda" create --yes --quiet --prefix "$1" --channel conda-forge "$2" >&2; then
      touch "$1/.gmr-ready"
      return
    fi
  done
  die "could not install $2"
}
