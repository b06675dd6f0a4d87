#include "world/layer.hpp"

namespace terrane {
namespace {

std::vector<SettingSpec> landscapeSettings()
{
    return {{SettingType::Integer,
             "strength",
             "Strength",
             "Set how strongly a landscape layer acts, in percent",
             0,
             100,
             {},
             100}};
}

} // namespace

constexpr LayerKind landscapeLayers{.id = "landscape",
                                    .adjective = "landscape",
                                    .contents = "landscape strokes",
                                    .defaultName = "Landscape",
                                    .icon = "raise",
                                    .addIcon = "raise",
                                    .addHelp = "Add a landscape layer",
                                    .storage = LayerKind::Storage::Strokes,
                                    .settings = landscapeSettings};

} // namespace terrane
