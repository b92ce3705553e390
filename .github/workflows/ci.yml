name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  ci:
    runs-on: ubuntu-latest
    # The reference pictures were drawn by this Debian's lavapipe.
    container: rust:1.95-bookworm
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - run: .ci/run

  # These runners have no Vulkan driver, so everything is built and only the controller is run.
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    env:
      RUSTUP_TOOLCHAIN: "1.95"
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo build --locked --profile unoptimised
      - run: cargo test --locked -p stadium-controller --lib
      - name: Build and run the C example
        run: |
          cmake -S controller/ffi/examples/c -B build -DCMAKE_RUNTIME_OUTPUT_DIRECTORY_RELEASE="$GITHUB_WORKSPACE/build/bin" -DCMAKE_BUILD_TYPE=Release
          cmake --build build --config Release
          build/bin/home_run | tee from-c.txt
      - name: Run the C# example, which must print the same
        run: |
          dotnet build controller/ffi/examples/csharp -o build/csharp -p:StadiumLibraryDir="$GITHUB_WORKSPACE/build/stadium/cargo/release"
          dotnet build/csharp/HomeRun.dll | diff --strip-trailing-cr - from-c.txt
