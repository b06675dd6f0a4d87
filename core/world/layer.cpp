#include "world/layer.hpp"

namespace terrane {

Settings LayerKind::defaults() const
{
    Settings values;
    for (const SettingSpec& spec : settings())
        values.emplace(spec.key, spec.initial);
    return values;
}

int Layer::strength() const
{
    const auto found = settings.find("strength");
    return found == settings.end() ? 100 : static_cast<int>(std::get<std::int64_t>(found->second));
}

} // namespace terrane
