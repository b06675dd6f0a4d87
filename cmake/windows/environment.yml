# What the Windows build needs beside the toolchain in ../../environment.yml.
channels: [conda-forge, nodefaults]
dependencies:
  - gxx_win-64=15
  - make
  # Qt's tools run on the host, and must have the version in sources.txt.
  - qt6-main=6.11.2
