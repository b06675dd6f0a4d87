#pragma once

#include <span>
#include <string>
#include <vector>

namespace terrane::testing {

/// A parser to fuzz. Mutated input rarely gets past compression or a checksum, so where a format has them, each input
/// is tried both as it is and packed.
struct FuzzTarget {
    std::string_view name;
    /// Throws `Exception` to reject the input. Any other exception is a bug.
    void (*parse)(std::string_view bytes);
    /// Returns the initial corpus, which may be large.
    std::vector<std::string> (*seeds)();

    void run(std::string_view bytes) const;
};

std::span<const FuzzTarget> fuzzTargets();

} // namespace terrane::testing
