#pragma once

#include "generate/generator.hpp"

namespace terrane {

/// Colours the values between two ends, from dark to light, or away from a pale middle.
struct Ramp {
    static constexpr Colour noValue = 0x606468;

    float low = 0, high = 1;
    bool isDiverging = false;

    bool operator==(const Ramp&) const = default;
    Colour colourOf(float value) const;
    /// Spans all the values but the few most extreme, and ignores NaN.
    static Ramp over(std::vector<float> values);
};

/// One of a generator's fields, with the colours to show it in.
struct FieldView {
    std::uint32_t number = 0;
    Ramp ramp{};

    bool operator==(const FieldView&) const = default;

    /// Unless the generator gave a range, this samples some kilometres around a place. Throws if there is no such
    /// field, or the generator fails.
    static FieldView of(const Generator& generator, std::string_view name, glm::dvec2 centre, double radius = 4096);
    /// Tints a tile that was made with this field.
    void tint(Tile& tile) const;
};

} // namespace terrane
