// Converts between JSON and NBT as the game's codecs see them, which read either form of the same settings.
#pragma once

#include "formats/nbt_value.hpp"

#include <boost/json/value.hpp>

namespace terrane::nbt {

/// A null gives a missing value.
Value fromJson(const boost::json::value& json);
/// A byte of 0 or 1 gives a boolean, since the game writes those so. Arrays give lists.
boost::json::value toJson(const Value& value);

} // namespace terrane::nbt
