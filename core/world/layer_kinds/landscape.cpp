#include "landscape/options.hpp"
#include "world/layer.hpp"

namespace terrane {
namespace {

SettingSpecs landscapeSettings()
{
    return {SettingSpec::percent("strength", "Strength", 100, "How strongly the layer acts, in percent"),
            maskSetting()};
}

} // namespace

constexpr LayerKind landscapeLayers{.id = "landscape",
                                    .adjective = "landscape",
                                    .contents = "landscape strokes",
                                    .defaultName = "Landscape",
                                    .icon = "raise",
                                    .addHelp = "Strokes and stamps that shape the land",
                                    .settings = landscapeSettings};

} // namespace terrane
