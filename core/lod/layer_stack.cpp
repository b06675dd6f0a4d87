#include "lod/layer_stack.hpp"

#include <algorithm>

namespace terrane {
namespace {

constexpr std::size_t maxGaps = 3;
constexpr int layersUnderSurface = 3;

/// Extends runs downward to close all but the widest gaps.
void closeNarrowGaps(std::vector<TerraneLodSpan>& runs)
{
    std::vector<std::pair<int, std::size_t>> gaps;
    for (std::size_t at = 1; at < runs.size(); ++at)
        if (const int width = runs[at - 1].bottom - runs[at].top - 1; width > 0)
            gaps.emplace_back(-width, at);
    if (gaps.size() <= maxGaps)
        return;
    std::ranges::nth_element(gaps, gaps.begin() + maxGaps);
    for (const auto& [width, at] : std::span(gaps).subspan(maxGaps))
        runs[at - 1].bottom = static_cast<std::int16_t>(runs[at].top + 1);
}

} // namespace

void simplifyLayers(std::vector<TerraneLodSpan>& runs, std::span<const BlockLook> looks)
{
    if (runs.size() <= layersUnderSurface)
        return;
    if (runs.size() > maxGaps + 1)
        closeNarrowGaps(runs);
    std::size_t kept = 0;
    int depth = 0;
    for (const TerraneLodSpan run : runs) {
        const bool touches = kept > 0 && runs[kept - 1].bottom == run.top + 1;
        const auto isCover = [&](const TerraneLodSpan& span) {
            return looks[span.block].form == Form::Water || looks[span.block].vegetation;
        };
        depth = touches && !isCover(run) && !isCover(runs[kept - 1]) ? depth + 1 : 0;
        if (depth < layersUnderSurface && kept < TERRANE_LOD_MAX_SPANS)
            runs[kept++] = run;
        else
            runs[kept - 1].bottom = run.bottom;
    }
    runs.resize(kept);
}

} // namespace terrane
