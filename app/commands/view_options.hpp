#pragma once

#include "commands/display.hpp"
#include "commands/pack_options.hpp"
#include "operations/values.hpp"
#include "render/scene.hpp"

namespace terrane {

/// Holds the options that `render` and `fly` share.
class ViewOptions {
public:
    explicit ViewOptions(Arguments arguments);

    QSize size() const { return {parseSize(*size_).x, parseSize(*size_).y}; }
    /// Returns a scene whose camera is not yet set.
    Scene scene(const Effects& defaults) const;
    const PackOptions& packs() const { return packs_; }
    const std::optional<std::string>& api() const { return *api_; }

private:
    Arguments::Parsed<std::string> size_, distance_;
    Arguments::Parsed<std::optional<std::string>> api_;
    Arguments::Parsed<std::optional<std::string>> preset_, quality_, time_;
    Arguments::Parsed<std::string> overlay_;
    Arguments::Parsed<bool> keepsHidden_;
    PackOptions packs_;
};

} // namespace terrane
