# Sourced by scripts/run and scripts/test: installs the system packages that they need.

declare -ra RUN_PACKAGES=(
  g++                     # the linker, and the mesh simplifier
  libvulkan1
  mesa-vulkan-drivers     # Intel and AMD drivers, and lavapipe for machines with no GPU
  vulkan-validationlayers # for --validate
  libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0 libwayland-client0
)
declare -ra TEST_PACKAGES=(
  xvfb xdotool ffmpeg
  cmake make mono-mcs valgrind # for the programs in C and C#
)

# What to install where there is no apt.
explain_packages() {
  case "$(uname -s)" in
    Darwin) echo "Stadium needs: xcode-select --install; brew install molten-vk vulkan-loader vulkan-validationlayers" ;;
    MINGW* | MSYS* | CYGWIN*) echo "Stadium needs the Visual Studio C++ build tools and a Vulkan 1.3 driver; the tests need the Vulkan SDK's validation layer." ;;
    *) echo "Stadium needs a C++ compiler, the Vulkan loader, a Vulkan 1.3 driver (Mesa's lavapipe will do), the validation layers, libxkbcommon-x11, libXcursor and libXi; the tests need Xvfb, xdotool, ffmpeg, CMake, valgrind and Mono's C# compiler." ;;
  esac
}

# install_packages PACKAGE...: installs those that are missing, and says so first.
install_packages() {
  if ! command -v cargo >/dev/null; then
    echo "error: cargo is not on the PATH. Install Rust 1.95 or later from https://rustup.rs" >&2
    return 1
  fi
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    explain_packages >&2
    return 0
  fi
  local -a missing=() install=(env DEBIAN_FRONTEND=noninteractive apt-get -y -qq)
  local package
  for package in "$@"; do
    [[ $(dpkg-query -W -f='${Status}\n' "$package" 2>/dev/null) == *"ok installed"* ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "error: packages are missing. As root, run: apt-get install ${missing[*]}" >&2
      return 1
    fi
    install=(sudo "${install[@]}")
  fi
  echo "Installing with apt-get: ${missing[*]}" >&2
  "${install[@]}" update >&2
  "${install[@]}" install --no-install-recommends "${missing[@]}" >&2
}
