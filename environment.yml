channels: [conda-forge, nodefaults]
dependencies:
  # Libraries
  - qt6-main=6.11
  - libboost-devel=1.91
  - glm=1.0
  - libhwy=1.4
  - libsqlite
  - zstd
  - libdeflate
  - xxhash
  - cli11
  - luajit=2.1
  - libgl-devel
  - libegl-devel
  - libvulkan-headers
  - libvulkan-loader
  # Build
  - gxx_linux-64=15
  - cmake
  - ninja
  - ccache
  # Checks
  - benchmark
  - clang=22.1.0
  - clang-tools=22.1.0
  - vulkan-validation-layers
  - shellcheck
