#include "datapack/noise/normal_noise.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <ranges>

namespace terrane::worldgen {
namespace {

constexpr int maxOctaves = 64;

std::vector<double> numbersOf(const Json& list)
{
    std::vector<double> numbers;
    for (const Json& item : list.list())
        numbers.push_back(item.number(-1e6, 1e6));
    if (numbers.size() > maxOctaves)
        list.fail("it has more than the limit of {} octaves", maxOctaves);
    return numbers;
}

double firstWeightOf(std::span<const double> amplitudes)
{
    const int count = static_cast<int>(amplitudes.size());
    return count == 0 ? 0 : std::ldexp(1, count - 1) / (std::ldexp(1, count) - 1);
}

/// Returns the factor that the game scaled a noise by before 26.3.
double classicScaleOf(std::span<const double> amplitudes)
{
    const auto isUsed = [](double amplitude) { return amplitude != 0; };
    const auto first = std::ranges::find_if(amplitudes, isUsed);
    if (first == amplitudes.end())
        return 0;
    const auto used = static_cast<double>(std::ranges::find_last_if(amplitudes, isUsed).begin() - first + 1);
    return (1.0 / 6) / (0.1 * (1 + 1 / used));
}

} // namespace

NormalNoise::Recipe::Recipe(int first, std::span<const double> octaveAmplitudes)
    : firstOctave(first),
      amplitudes(std::from_range, octaveAmplitudes),
      firstWeight(firstWeightOf(amplitudes)),
      scale(classicScaleOf(amplitudes))
{
}

NormalNoise::Recipe::Recipe(const Json& parameters)
{
    if (!parameters.has("base_octave")) {
        *this = {parameters["firstOctave"].integer(-maxOctaves, maxOctaves), numbersOf(parameters["amplitudes"])};
        return;
    }
    firstOctave = parameters["base_octave"].integer(-maxOctaves, maxOctaves);
    if (const std::optional<Json> modifiers = parameters.find("amplitude_modifiers"))
        amplitudes = numbersOf(*modifiers);
    amplitudes.resize(static_cast<std::size_t>(parameters.integerOr("octave_count", 1, 1, maxOctaves)), 1);
    const std::optional<Json> mode = parameters.find("normalize");
    const bool isClassic = mode && mode->isText() && mode->choice({"legacy"}) == 0;
    firstWeight = !mode || isClassic || mode->flag() ? firstWeightOf(amplitudes) : 1;
    double sum = 0;
    double squares = 0;
    for (int octave = 0; const double amplitude : amplitudes) {
        const double strength = std::ldexp(std::abs(amplitude), -octave++);
        sum += strength;
        squares += strength * strength;
    }
    // The deviation of both stacks together is made a third of the sum of the amplitudes.
    const double normalised = sum == 0 ? 0 : sum / 3 / (Octave::deviation * std::sqrt(squares) * std::numbers::sqrt2);
    scale = parameters.numberOr("base_amplitude", 1) * (isClassic ? classicScaleOf(amplitudes) : normalised);
}

NormalNoise::NormalNoise(const Json& parameters, Random random, Seeding seeding)
    : NormalNoise(Recipe(parameters), random, seeding)
{
}

NormalNoise::NormalNoise(int firstOctave, std::span<const double> amplitudes, Random random, Seeding seeding)
    : NormalNoise(Recipe(firstOctave, amplitudes), random, seeding)
{
}

NormalNoise::NormalNoise(const Recipe& recipe, Random random, Seeding seeding) : scale_(recipe.scale)
{
    constexpr int drawsOfOctave = 262;
    const int count = static_cast<int>(recipe.amplitudes.size());
    for (double stretch = 1; std::vector<Octave>& stack : stacks_) {
        const auto add = [&](int index, Random& source) {
            const bool isUsed = index < count && recipe.amplitudes[index] != 0;
            if (isUsed)
                stack.emplace_back(source, std::ldexp(stretch, recipe.firstOctave + index), recipe.amplitudes[index],
                                   std::ldexp(recipe.firstWeight, -index));
            return isUsed;
        };
        if (seeding == Seeding::InTurn) {
            for (int index = -recipe.firstOctave; index >= 0; --index)
                if (!add(index, random))
                    random.skip(drawsOfOctave);
            std::ranges::reverse(stack);
        } else {
            const RandomFactory factory = random.factory();
            for (int index = 0; index < count; ++index) {
                Random named = factory.named(std::format("octave_{}", recipe.firstOctave + index));
                add(index, named);
            }
        }
        stretch = 1.0181268882175227;
    }

    const auto strengthOf = [this](const Octave& octave) {
        return std::abs(octave.amplitude * octave.weight * scale_);
    };
    double sum = 0;
    for (const Octave& octave : stacks_ | std::views::join) {
        sum += strengthOf(octave);
        deviation_ += strengthOf(octave) * strengthOf(octave);
    }
    largest_ = sum * Octave::largest;
    deviation_ = std::sqrt(deviation_) * Octave::deviation;
    constexpr double faintestShare = 1.0 / 1500;
    for (const Octave& octave : stacks_ | std::views::join)
        if (strengthOf(octave) >= sum * faintestShare)
            rough_.emplace_back(octave).weight *= scale_;
}

double NormalNoise::at(double x, double y, double z) const
{
    Points points;
    points.x[0] = x;
    points.y[0] = y;
    points.z[0] = z;
    points.count = 1;
    Lanes<double> values;
    sample(points, values);
    return values[0];
}

void NormalNoise::sample(const Points& points, Lanes<double>& values) const
{
    Lanes<double> second;
    sumOctaves(stacks_[0], points, values);
    sumOctaves(stacks_[1], points, second);
    for (int lane = 0; lane < points.count; ++lane)
        values[lane] = (values[lane] + second[lane]) * scale_;
}

} // namespace terrane::worldgen
