#pragma once

#include <array>

namespace terrane {

/// Lets one list of names both declare objects and enumerate them.
constexpr auto addressesOf(const auto&... objects)
{
    return std::array{&objects...};
}

} // namespace terrane
