#include "render/daylight.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <array>

namespace terrane {
namespace {

struct SkyKey {
    /// The sine of the sun's elevation.
    float height;
    glm::vec3 direct, ambient, zenith, horizon, glow;
};

/// There is no direct light here, so the moon takes over unseen.
constexpr float twilight = -0.05f;

// clang-format off
constexpr auto skyKeys = std::to_array<SkyKey>({
    {-0.30f,   {.070, .095, .170}, {.026, .036, .068}, {.002, .004, .012}, {.010, .016, .034}, {0, 0, 0}},
    {-0.14f,   {.040, .055, .100}, {.045, .055, .105}, {.007, .014, .050}, {.040, .045, .100}, {.14, .04, .02}},
    {twilight, {0, 0, 0},          {.120, .120, .200}, {.022, .045, .150}, {.190, .150, .240}, {.70, .16, .02}},
    {0.01f,    {1.50, 0.42, 0.10}, {.190, .190, .290}, {.040, .085, .260}, {.400, .300, .360}, {1.2, .34, .00}},
    {0.13f,    {1.90, 1.02, 0.42}, {.240, .270, .380}, {.055, .150, .470}, {.560, .530, .580}, {.80, .34, .02}},
    {0.35f,    {1.38, 1.13, 0.78}, {.290, .350, .480}, {.065, .210, .660}, {.520, .670, .860}, {.26, .18, .06}},
    {0.65f,    {1.08, 0.98, 0.80}, {.310, .380, .510}, {.070, .230, .720}, {.520, .690, .900}, {.16, .13, .07}},
});
// clang-format on

} // namespace

Daylight Daylight::at(double hour)
{
    constexpr float latitude = glm::radians(35.0f);
    const auto angle = static_cast<float>(glm::radians(15 * (hour - 6)));
    const glm::vec3 toSun(std::cos(angle), std::sin(angle) * std::cos(latitude), std::sin(angle) * std::sin(latitude));
    glm::vec3 toLight = toSun.y > twilight ? toSun : -toSun;
    toLight.y = std::max(toLight.y, 0.04f);

    const auto* high = std::ranges::upper_bound(skyKeys.data() + 1, &skyKeys.back(), toSun.y, {}, &SkyKey::height);
    const SkyKey* low = high - 1;
    const float share = std::clamp((toSun.y - low->height) / (high->height - low->height), 0.0f, 1.0f);
    const auto between = [&](glm::vec3 SkyKey::* colour) { return glm::mix(low->*colour, high->*colour, share); };
    return {toSun,
            glm::normalize(toLight),
            between(&SkyKey::direct),
            between(&SkyKey::ambient),
            between(&SkyKey::zenith),
            between(&SkyKey::horizon),
            between(&SkyKey::glow),
            1 - glm::smoothstep(-0.2f, 0.1f, toSun.y)};
}

} // namespace terrane
