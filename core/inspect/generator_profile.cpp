#include "inspect/generator_profile.hpp"

#include "base/profiler.hpp"
#include "generate/generator.hpp"

#include <terrane/random.hpp>

namespace terrane {

GeneratorProfile GeneratorProfile::of(const GeneratorType& type, const Recipe& recipe, int step, double seconds,
                                      const JobControl& job)
{
    const auto generator = valueOrThrow(Generator::create(type, recipe));
    const TerraneSpawn spawn = valueOrThrow(generator->spawnPlace());
    const Area whole = Area{{spawn.x, spawn.z}, {spawn.x, spawn.z}}.grownBy(std::max(2048, 4 * step * chunkSide));
    const Area bounds = generator->bounds().value_or(whole);
    const Area area =
        whole.touches(bounds) ? Area{glm::max(whole.min, bounds.min), glm::min(whole.max, bounds.max)} : bounds;
    const int shift = std::countr_zero(static_cast<unsigned>(step));
    const Clock::time_point start = Clock::now();
    const auto elapsed = [&] { return std::chrono::duration<double>(Clock::now() - start).count(); };
    // Both passes visit the same scattered places, in squares of four tiles, as a view would.
    const auto tileNumber = [&](int number, bool isProfiled) {
        job.report(std::min(elapsed() / seconds, 1.0));
        sdk::Random random(1, number / 4, 0);
        const int x = chunkOf(random.between(area.min.x, area.max.x) >> shift) + number % 2;
        const int z = chunkOf(random.between(area.min.y, area.max.y) >> shift) + number / 2 % 2;
        return valueOrThrow(generator->tile({{x, z}, step, step > 1, isProfiled}, job.stop));
    };

    int count = 0;
    while (count == 0 || elapsed() < seconds / 4)
        tileNumber(count++, false);
    GeneratorProfile profile{count / elapsed()};
    std::map<std::string, double> times;
    for (int number = 0; number == 0 || elapsed() < seconds; ++number)
        for (const auto& [name, time] : tileNumber(number, true).times)
            times[name] += time;

    const double all = times[""];
    times.erase("");
    const double named = std::ranges::fold_left(times | std::views::values, 0.0, std::plus());
    if (all > named)
        times["(the rest)"] += all - named;
    for (const auto& [name, time] : times)
        profile.functions.emplace_back(name, time / std::max(all, named));
    std::ranges::stable_sort(profile.functions, std::greater(), &std::pair<std::string, double>::second);
    return profile;
}

} // namespace terrane
