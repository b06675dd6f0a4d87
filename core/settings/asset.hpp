#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace terrane {

/// One version of a file that a world keeps a copy of.
struct Asset {
    /// The XXH3-128 of its content and that of its side files, in hexadecimal.
    std::string digest;
    /// The original's name without its folder, since a generator may go by that.
    std::string name;
    std::int64_t bytes = 0;

    auto operator<=>(const Asset&) const = default;
};
/// A recipe's assets go by the keys of their settings, and those of a layer or a feature by the names in its settings.
using Assets = std::map<std::string, Asset, std::less<>>;

} // namespace terrane
