#include "formats/releases.hpp"

#include "base/text.hpp"

#include <algorithm>
#include <array>

namespace terrane {

std::span<const Release> Release::all()
{
    static constexpr auto releases = std::to_array<Release>({
        {"1.12.2", 1343}, {"1.13", 1519},   {"1.13.1", 1628}, {"1.13.2", 1631},  {"1.14", 1952},    {"1.14.1", 1957},
        {"1.14.2", 1963}, {"1.14.3", 1968}, {"1.14.4", 1976}, {"1.15", 2225},    {"1.15.1", 2227},  {"1.15.2", 2230},
        {"1.16", 2566},   {"1.16.1", 2567}, {"1.16.2", 2578}, {"1.16.3", 2580},  {"1.16.4", 2584},  {"1.16.5", 2586},
        {"1.17", 2724},   {"1.17.1", 2730}, {"1.18", 2860},   {"1.18.1", 2865},  {"1.18.2", 2975},  {"1.19", 3105},
        {"1.19.1", 3117}, {"1.19.2", 3120}, {"1.19.3", 3218}, {"1.19.4", 3337},  {"1.20", 3463},    {"1.20.1", 3465},
        {"1.20.2", 3578}, {"1.20.3", 3698}, {"1.20.4", 3700}, {"1.20.5", 3837},  {"1.20.6", 3839},  {"1.21", 3953},
        {"1.21.1", 3955}, {"1.21.2", 4080}, {"1.21.3", 4082}, {"1.21.4", 4189},  {"1.21.5", 4325},  {"1.21.6", 4435},
        {"1.21.7", 4438}, {"1.21.8", 4440}, {"1.21.9", 4554}, {"1.21.10", 4556}, {"1.21.11", 4671}, {"26.1", 4786},
        {"26.1.1", 4788}, {"26.1.2", 4790}, {"26.2", 4903},   {"26.3", 5023},
    });
    return releases;
}

std::span<const Release> Release::exportable()
{
    return {std::ranges::find(all(), "1.18.2", &Release::name), all().end()};
}

Result<Release> Release::named(std::string_view name)
{
    std::string_view wanted = trimmed(name);
    if (wanted.ends_with(".0") && std::ranges::count(wanted, '.') == 2)
        wanted.remove_suffix(2);
    const auto found = std::ranges::find(exportable(), wanted, &Release::name);
    if (found == exportable().end())
        return failure(ErrorCode::NotFound, "there is no release {:?} to export for; choose one of {}", name,
                       joined(exportable() | std::views::transform(&Release::name)));
    return *found;
}

Release Release::of(int dataVersion)
{
    if (dataVersion < dataVersions::namedBlocks)
        return all().front();
    const auto found = std::ranges::lower_bound(all(), dataVersion, {}, &Release::dataVersion);
    return found == all().end() ? all().back() : *found;
}

} // namespace terrane
