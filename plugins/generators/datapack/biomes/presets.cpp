// The ranges are facts from the game's reports, which a test compares them with.
#include "datapack/biomes/presets.hpp"

#include "datapack/data/game_data.hpp"

#include <algorithm>

namespace terrane::worldgen {
namespace {

// The surface's climate is cut into cells at these values, in ten-thousandths.
constexpr std::array temperatures{-10000, -4500, -1500, 2000, 5500, 10000};
constexpr std::array humidities{-10000, -3500, -1000, 1000, 3000, 10000};
constexpr std::array continents{-12000, -10500, -4550, -1900, -1100, 300, 3000, 10000};
constexpr std::array erosions{-10000, -7799, -3750, -2225, 500, 4500, 5500, 10000};
constexpr std::array ridges{-10000, -9333, -7666, -5666, -4000, -2666, -500, 500, 2666, 4000, 5666, 7666, 9333, 10000};

/// A line is for one band of ridges, a word for one of continents, and a letter for one of erosion. It names a chart.
constexpr auto landforms = std::to_array<std::string_view>({
    "aaaaaaa bbbbbbb ccccccc dddefff gheeeei ghjjeki glmjeki", //
    "aaaaaaa bbbbbbb ccccccc eeeeeee gheeeee ngmjeke ngmmeke", //
    "aaaaaaa bbbbbbb ccccccc nheeeke nheeeke nnmjeke nnmmeke", //
    "aaaaaaa bbbbbbb ccccccc eeeeeee gheeeee ngmjeke ngmmeke", //
    "aaaaaaa bbbbbbb ccccccc dddefff gheeeei ghjjeki glmjeki", //
    "aaaaaaa bbbbbbb ccccccc dddffff jjeeeei hhjjeei hhjjeei", //
    "aaaaaaa bbbbbbb ccccccc ooooooo oooooop qqoooop qqoooop", //
    "aaaaaaa bbbbbbb ccccccc dddffrf qqsssrt uuqqsst uuqqsst", //
    "aaaaaaa bbbbbbb ccccccc dddssrs vusssrt vuqqswt vxyqswt", //
    "aaaaaaa bbbbbbb ccccccc sssssrs vusssrs zvyqsws zvyysws", //
    "aaaaaaa bbbbbbb ccccccc zusssAs zusssAs zzyqsws zzyysws", //
    "aaaaaaa bbbbbbb ccccccc sssssrs vusssrs zvyqsws zvyysws", //
    "aaaaaaa bbbbbbb ccccccc dddssrs vusssrt vuqqswt vxyqswt", //
});

/// In a chart, a word is for one band of temperature, and a letter for one of humidity. It names a biome.
constexpr auto charts = std::to_array<std::pair<char, std::string_view>>({
    {'a', "BBBBB BBBBB BBBBB BBBBB BBBBB"}, {'b', "jjjjj iiiii lllll kkkkk VVVVV"},
    {'c', "qqqqq eeeee CCCCC xxxxx VVVVV"}, {'d', "RRRRR RRRRR RRRRR RRRRR RRRRR"},
    {'e', "MMMOU GGpUF oGpdf JJpww mmmmm"}, {'f', "LLLLL ccccc ccccc ccccc mmmmm"},
    {'g', "NNttt NNttt NNttt KKppw aaa00"}, {'h', "NNttt GGpUF oGpdf JJpww aaa00"},
    {'i', "MMMOU TTTTT TTTTT yyyyy yyyyy"}, {'j', "MMMOU GGpUF oGpdf JJpww aaa00"},
    {'k', "XXYWW XXYWW YYYWW JJpww mmmmm"}, {'l', "NNttt zzpUF zzzzh KKppw aaa00"},
    {'m', "MMMOO zzpUF zzzzh KKppw aaa00"}, {'n', "vvvvv vvvvv vvvvv QQQQQ aaa00"},
    {'o', "sssss IIIII IIIII IIIII IIIII"}, {'p', "sssss TTTTT TTTTT yyyyy yyyyy"},
    {'q', "uMOOU HGpUE SGpDf JJGPb nna00"}, {'r', "uMOOU HGpUE ZZZZf ZZZZb ZZZZm"},
    {'s', "uMOOU HGpUE SGpDf JJGPb mmmmm"}, {'t', "uMOOU TTTTT TTTTT yyyyy yyyyy"},
    {'u', "NNttt HGpUE SGpDf JJGPb nna00"}, {'v', "NNttt NNttt NNttt KKppw nna00"},
    {'w', "XXYWW XXYWW YYYWW JJGPb mmmmm"}, {'x', "NNttt AzzzE AApdg KKppw nna00"},
    {'y', "uMMOO AzzzE AApdg KKppw nna00"}, {'z', "rrrrr rrrrr rrrrr QQQQQ nna00"},
    {'A', "XXYWW XXYWW ZZZZW ZZZZb ZZZZm"},
});

struct ChartedBiome {
    char letter;
    std::string_view name;
    /// From this data version on, another biome takes its place.
    int replacedSince = INT32_MAX;
    std::string_view replacement{};
};

constexpr auto chartedBiomes = std::to_array<ChartedBiome>({
    {'a', "badlands"},
    {'b', "bamboo_jungle"},
    {'c', "beach"},
    {'d', "birch_forest"},
    {'e', "cold_ocean"},
    {'f', "dark_forest"},
    {'g', "dark_forest", since::java1214, "pale_garden"},
    {'h', "dark_forest", since::java1215, "pale_garden"},
    {'i', "deep_cold_ocean"},
    {'j', "deep_frozen_ocean"},
    {'k', "deep_lukewarm_ocean"},
    {'l', "deep_ocean"},
    {'m', "desert"},
    {'n', "eroded_badlands"},
    {'o', "flower_forest"},
    {'p', "forest"},
    {'q', "frozen_ocean"},
    {'r', "frozen_peaks"},
    {'s', "frozen_river"},
    {'t', "grove"},
    {'u', "ice_spikes"},
    {'v', "jagged_peaks"},
    {'w', "jungle"},
    {'x', "lukewarm_ocean"},
    {'y', "mangrove_swamp"},
    {'z', "meadow"},
    {'A', "meadow", since::java120, "cherry_grove"},
    {'B', "mushroom_fields"},
    {'C', "ocean"},
    {'D', "old_growth_birch_forest"},
    {'E', "old_growth_pine_taiga"},
    {'F', "old_growth_spruce_taiga"},
    {'G', "plains"},
    {'H', "plains", since::java263, "dappled_forest"},
    {'I', "river"},
    {'J', "savanna"},
    {'K', "savanna_plateau"},
    {'L', "snowy_beach"},
    {'M', "snowy_plains"},
    {'N', "snowy_slopes"},
    {'O', "snowy_taiga"},
    {'P', "sparse_jungle"},
    {'Q', "stony_peaks"},
    {'R', "stony_shore"},
    {'S', "sunflower_plains"},
    {'T', "swamp"},
    {'U', "taiga"},
    {'V', "warm_ocean"},
    {'W', "windswept_forest"},
    {'X', "windswept_gravelly_hills"},
    {'Y', "windswept_hills"},
    {'Z', "windswept_savanna"},
    {'0', "wooded_badlands"},
});

constexpr ClimateRange anything{-10000, 10000};

/// Calls `visit` with each run of equal letters, and with the range that the run spans.
void forEachBand(std::string_view letters, std::span<const int> cuts, const auto& visit)
{
    for (std::size_t first = 0; first < letters.size();) {
        const std::size_t end = std::min(letters.find_first_not_of(letters[first], first), letters.size());
        visit(letters[first], ClimateRange{cuts[first], cuts[end]});
        first = end;
    }
}

void addChart(std::vector<PresetBiome>& list, char chart, ClimateBox box, int dataVersion)
{
    const std::string_view words = std::ranges::find(charts, chart, &std::pair<char, std::string_view>::first)->second;
    for (std::size_t band = 0; band + 1 < temperatures.size(); ++band)
        forEachBand(words.substr(6 * band, 5), humidities, [&](char letter, ClimateRange humidity) {
            const ChartedBiome& biome = *std::ranges::find(chartedBiomes, letter, &ChartedBiome::letter);
            box.ranges[climate::temperature] = {temperatures[band], temperatures[band + 1]};
            box.ranges[climate::humidity] = humidity;
            for (const int depth : {0, 10000}) {
                box.ranges[climate::depth] = {depth, depth};
                list.push_back({dataVersion >= biome.replacedSince ? biome.replacement : biome.name, box});
            }
        });
}

} // namespace

std::vector<PresetBiome> overworldPreset(int dataVersion)
{
    constexpr std::size_t bandsOfSea = 3;
    std::vector<PresetBiome> list;
    for (std::size_t ridge = 0; ridge < landforms.size(); ++ridge)
        for (std::size_t inland = ridge == 0 ? 0 : bandsOfSea; inland + 1 < continents.size(); ++inland)
            forEachBand(landforms[ridge].substr(8 * inland, 7), erosions, [&](char chart, ClimateRange erosion) {
                ClimateBox box;
                box.ranges[climate::continents] = {continents[inland], continents[inland + 1]};
                box.ranges[climate::erosion] = erosion;
                box.ranges[climate::ridges] =
                    inland < bandsOfSea ? anything : ClimateRange{ridges[ridge], ridges[ridge + 1]};
                addChart(list, chart, box, dataVersion);
            });

    constexpr ClimateRange caves{2000, 9000};
    list.push_back({"dripstone_caves", {{anything, anything, {8000, 10000}, anything, anything, caves}}});
    list.push_back({"lush_caves", {{anything, {7000, 10000}, anything, anything, anything, caves}}});
    if (dataVersion >= since::java262)
        list.push_back({"sulfur_caves", {{anything, anything, {-1900, 5500}, {4500, 10000}, {-11000, -8500}, caves}}});
    list.push_back({"deep_dark", {{anything, anything, anything, {-10000, -3750}, anything, {11000, 11000}}}});
    return list;
}

std::vector<PresetBiome> netherPreset()
{
    const auto at = [](int temperature, int humidity, int offset) {
        return ClimateBox{{{{temperature, temperature}, {humidity, humidity}}}, offset};
    };
    return {{"nether_wastes", at(0, 0, 0)},
            {"soul_sand_valley", at(0, -5000, 0)},
            {"crimson_forest", at(4000, 0, 0)},
            {"warped_forest", at(0, 5000, 3750)},
            {"basalt_deltas", at(-5000, 0, 1750)}};
}

} // namespace terrane::worldgen
