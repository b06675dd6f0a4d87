#pragma once

#include "commands/display.hpp"
#include "commands/values.hpp"
#include "render/scene.hpp"

namespace terrane {

/// The options that `render` and `fly` share.
class ViewOptions {
public:
    explicit ViewOptions(Arguments arguments);

    QSize size() const { return {parseSize(*size_).x, parseSize(*size_).y}; }
    /// With no camera yet.
    Scene scene(const Effects& usual) const;
    const std::string& api() const { return *api_; }

private:
    Arguments::Parsed<std::string> size_, distance_, api_;
    Arguments::Parsed<std::optional<std::string>> preset_, quality_, time_;
    Arguments::Parsed<std::string> overlay_;
    Arguments::Parsed<bool> keepsBuried_;
};

} // namespace terrane
