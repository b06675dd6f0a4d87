find_package(Boost 1.91 REQUIRED CONFIG COMPONENTS serialization)
find_package(SQLite3 REQUIRED)
find_package(zstd REQUIRED CONFIG)

# The parts are a separate library, so that tests can reach the codec and build other backends from them.
add_library(lodcache_parts STATIC backend.cpp cache.cpp evictor.cpp file_storage.cpp frame.cpp payload.cpp sqlite_storage.cpp work_queue.cpp)
compile_by_folder(lodcache_parts)
target_include_directories(lodcache_parts PUBLIC ..)
target_link_libraries(lodcache_parts
    PUBLIC Terrane::sdk Boost::serialization
    PRIVATE terrane_system ${DEFLATE_LIBRARY} SQLite3::SQLite3 zstd::libzstd)

terrane_add_plugin(lodcache lodcache.cpp FOLDER ${PROJECT_BINARY_DIR}/lib/terrane/plugins)
target_link_libraries(lodcache PRIVATE lodcache_parts)
add_dependencies(shipped_plugins lodcache)
