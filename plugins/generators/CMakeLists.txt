set(folder ${PROJECT_BINARY_DIR}/lib/terrane/plugins)
file(GLOB terrain_sources CONFIGURE_DEPENDS terrain/*.cpp)

terrane_add_plugin(flat FOLDER ${folder} SOURCES flat/flat.cpp)
terrane_add_plugin(terrain FOLDER ${folder} SOURCES ${terrain_sources})

add_custom_target(shipped_plugins DEPENDS flat_plugin terrain_plugin)
