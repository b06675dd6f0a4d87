#include "world/layer.hpp"

namespace terrane {

int Layer::strength() const
{
    const auto found = settings.find("strength");
    return found == settings.end() ? 100 : static_cast<int>(std::get<std::int64_t>(found->second));
}

} // namespace terrane
