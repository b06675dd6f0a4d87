#include "world/layer.hpp"

#include "landscape/masks/mask_parser.hpp"
#include "landscape/options.hpp"

namespace terrane {

bool Layer::hasMask() const
{
    return !Options(settings).text("where").empty();
}

bool Layer::readsPaint() const
{
    const auto terms = parseMask(Options(settings).text("where"), anyBlock);
    return terms && std::ranges::contains(*terms, MaskTerm::Kind::Painted, &MaskTerm::kind);
}

int Layer::strength() const
{
    const auto found = settings.find("strength");
    return found == settings.end() ? 100 : static_cast<int>(std::get<std::int64_t>(found->second));
}

} // namespace terrane
