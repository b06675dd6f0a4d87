#pragma once

#include "commands/display.hpp"
#include "commands/values.hpp"
#include "render/camera.hpp"

namespace terrane {

/// The options that `render` and `fly` share.
class ViewOptions {
public:
    explicit ViewOptions(Arguments arguments)
        : size_(arguments.withDefault("--size", "WxH", "1280x720", "In pixels")),
          distance_(arguments.withDefault("--distance", "M", std::to_string(defaultViewDistance),
                                          "How far to see, in metres")),
          api_(apiOption(arguments))
    {
    }

    QSize size() const { return {parseSize(*size_).x, parseSize(*size_).y}; }
    double distance() const
    {
        return parseNumberWithin("--distance", *distance_, shortestViewDistance, longestViewDistance);
    }
    const std::string& api() const { return *api_; }

private:
    Arguments::Parsed<std::string> size_, distance_, api_;
};

} // namespace terrane
