# Part of ./dev: the system packages that each job needs, and how to install them.

debian_packages() {
  case $1 in
    build) echo ca-certificates ccache cmake g++ git ninja-build patch pkg-config rake ruby xz-utils ;;
    native)
      # SDL's window systems and devices, and Mesa, which also draws where there is no GPU.
      echo libdbus-1-dev libdecor-0-dev libegl-dev libgl-dev libgles-dev libudev-dev \
        libwayland-dev libx11-dev libxcursor-dev libxext-dev libxfixes-dev libxi-dev \
        libxkbcommon-dev libxrandr-dev libxss-dev libegl-mesa0 libgl1-mesa-dri libglx-mesa0
      ;;
    test)
      echo glslang-tools libasound2 libbenchmark-dev libgmock-dev libgtest-dev tiled uim-byeoru uim-xim \
        x11-utils xauth xclip xdotool xfonts-base xvfb
      # Text is compared with HarfBuzz's own tool, in real fonts.
      echo fonts-inter-variable fonts-ipafont-gothic fonts-noto-color-emoji fonts-noto-core \
        libharfbuzz-bin
      ;;
    format) echo clang-format rubocop ;;
    tidy) echo clang-tidy ;;
    bench) echo libbenchmark-dev love luajit xauth xvfb ;;
    fuzz) echo clang libclang-rt-dev ;;
    package) echo dpkg-dev file ;;
    node) echo nodejs npm ;;
    web) echo python3 ;;
    windows) echo g++-mingw-w64-x86-64-posix ;;
    browser) echo chromium chromium-driver ruby-selenium-webdriver ruby-webrick ;;
    browsers) echo firefox-esr webkit2gtk-driver ;; # for the deep tests
    wine) echo wine wine64 ;;
  esac
}

homebrew_packages() {
  case $1 in
    build) echo ccache cmake ninja ruby ;;
    test) echo coreutils googletest google-benchmark ;; # coreutils for `timeout`
    format) echo clang-format ;;
    node) echo node ;;
    web) echo emscripten ;;
    windows) echo mingw-w64 ;;
  esac
}

# need GROUP... installs whatever is missing from those groups.
need() {
  local group package missing=()
  if command -v apt-get >/dev/null && command -v dpkg-query >/dev/null; then
    local installed
    installed=$(dpkg-query --show --showformat '${db:Status-Status} ${Package}\n')
    for package in $(for group; do debian_packages "$group"; done | tr ' ' '\n' | sort -u); do
      grep -qxF "installed $package" <<<"$installed" || missing+=("$package")
    done
    if ((${#missing[@]} > 0)); then apt_install "${missing[@]}"; fi
  elif command -v brew >/dev/null; then
    for package in $(for group; do homebrew_packages "$group"; done); do
      [[ -d $(brew --prefix)/opt/$package ]] || missing+=("$package")
    done
    if ((${#missing[@]} > 0)); then
      say "Installing ${missing[*]}"
      brew install "${missing[@]}" >&2
    fi
  else
    for package in cmake ninja c++ ruby rake git patch; do
      command -v $package >/dev/null || die "$package is missing; docs/building.md lists what to install"
    done
  fi
}

apt_install() {
  say "Installing $*"
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o Dpkg::Use-Pty=0
    -o DPkg::Lock::Timeout=300 -o Acquire::Retries=3)
  if ((EUID != 0)); then
    command -v sudo >/dev/null || die "there is no sudo here. As root, run: apt-get install $*"
    apt=(sudo "${apt[@]}")
  fi
  local log=$root/build/apt.log attempt
  mkdir -p "$root/build"
  for attempt in 1 2 3; do
    # One broken source fails the whole update, though the others may hold all that is needed.
    "${apt[@]}" update >"$log" 2>&1 || true
    if "${apt[@]}" install --yes --no-install-recommends "$@" >>"$log" 2>&1; then return; fi
    sleep $((attempt * 3))
  done
  tail -n 30 "$log" >&2
  die "could not install $*"
}

# Leaves Firefox's driver on PATH. Debian has none, so it may come from conda-forge.
use_geckodriver() {
  if command -v geckodriver >/dev/null; then return; fi
  conda_install "$cache/tools/geckodriver" geckodriver
  export PATH=$PATH:$cache/tools/geckodriver/bin
}

# VS Code's own test client, with which the debugger is tested. Its lock file pins it.
need_debug_client() {
  local pins=$root/tests/devtools/debugger folder=$cache/tools/debug-client
  if cmp -s "$pins/package-lock.json" "$folder/.gmr-ready"; then return; fi
  command -v npm >/dev/null || need node
  say "Installing @vscode/debugadapter-testsupport into $folder"
  mkdir -p "$folder"
  cp "$pins/package.json" "$pins/package-lock.json" "$folder"
  (cd "$folder" && npm ci --ignore-scripts --no-audit --no-fund >&2)
  cp "$pins/package-lock.json" "$folder/.gmr-ready"
}
