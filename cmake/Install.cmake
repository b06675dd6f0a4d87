# The installed tree is laid out like the build folder, carries its own libraries, and may be moved anywhere.
install(TARGETS terrane terrane-helper DESTINATION bin)
install(DIRECTORY ${PROJECT_BINARY_DIR}/lib/terrane/plugins DESTINATION lib/terrane)
install(DIRECTORY app/templates app/scripts ${PROJECT_BINARY_DIR}/share/terrane/library DESTINATION share/terrane)
install(FILES cmake/plugin.map DESTINATION share/terrane)
install(FILES README.md CHANGELOG.md LICENSE DESTINATION share/doc/terrane)
install(DIRECTORY docs DESTINATION share/doc/terrane)

include(CMakePackageConfigHelpers)
# A plugin that asks for one release can use any later release.
write_basic_package_version_file(TerraneConfigVersion.cmake COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(DIRECTORY core/sdk/include/terrane DESTINATION include)
install(TARGETS terrane_sdk terrane_runtime EXPORT TerraneTargets LIBRARY DESTINATION lib ARCHIVE DESTINATION lib RUNTIME DESTINATION bin)
install(DIRECTORY examples DESTINATION share/terrane PATTERN .clang-tidy EXCLUDE)
install(EXPORT TerraneTargets NAMESPACE Terrane:: DESTINATION lib/cmake/Terrane)
install(FILES cmake/TerraneConfig.cmake cmake/TerranePlugin.cmake cmake/plugin.map
    ${PROJECT_BINARY_DIR}/TerraneConfigVersion.cmake DESTINATION lib/cmake/Terrane)

install_for_system()

set(CPACK_PACKAGE_FILE_NAME terrane-${PROJECT_VERSION}-${system}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
include(CPack)
