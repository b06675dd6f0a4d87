#pragma once

#include <boost/json/value.hpp>

#include <string>

namespace terrane::worldgen {

/// Says where a value lies in its file. Finding that is slow, so it is only done for a message.
struct JsonPlace {
    /// Is like "argument1.spline.points[3]", and empty for the whole file.
    std::string path;
    int line = 1;

    JsonPlace(const std::string& bytes, const boost::json::value& root, const boost::json::value& wanted);
};

} // namespace terrane::worldgen
