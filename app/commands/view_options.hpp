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
          api_(apiOption(arguments)),
          quality_(arguments.optional("--quality", "PX", "The most that a cell of far terrain may cover, in pixels"))
    {
    }

    QSize size() const { return {parseSize(*size_).x, parseSize(*size_).y}; }
    double distance() const
    {
        return parseNumberWithin("--distance", *distance_, shortestViewDistance, longestViewDistance);
    }
    double cellPixels(int usual) const
    {
        return parseNumberWithin("--quality", quality_->value_or(std::to_string(usual)), 1, 64);
    }
    const std::string& api() const { return *api_; }

private:
    Arguments::Parsed<std::string> size_, distance_, api_;
    Arguments::Parsed<std::optional<std::string>> quality_;
};

} // namespace terrane
