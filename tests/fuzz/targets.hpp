#pragma once

#include <span>
#include <string>
#include <vector>

namespace terrane::testing {

/// One of our parsers. Compression and checksums would stop a fuzzer at the door, so where a format has them, an input
/// is tried both as it is and packed.
struct FuzzTarget {
    std::string_view name;
    /// It may throw Exception, which is a refusal. Anything else is a finding.
    void (*parse)(std::string_view bytes);
    /// Inputs to start from, which may be large.
    std::vector<std::string> (*seeds)();

    void run(std::string_view bytes) const;
};

std::span<const FuzzTarget> fuzzTargets();

} // namespace terrane::testing
