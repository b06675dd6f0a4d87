add_library(terrane_sdk INTERFACE)
add_library(Terrane::sdk ALIAS terrane_sdk)
set_target_properties(terrane_sdk PROPERTIES EXPORT_NAME sdk)
target_include_directories(terrane_sdk INTERFACE
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)
target_compile_features(terrane_sdk INTERFACE cxx_std_20)
# Fused multiply-add rounds differently, and terrain must be the same on every CPU. The other two flags change no
# result; they let loops with square roots and comparisons vectorise.
target_compile_options(terrane_sdk INTERFACE -ffp-contract=off -fno-math-errno -fno-trapping-math)
