#include "render/daylight.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <array>

namespace terrane {
namespace {

struct SkyKey {
    /// The height is the sine of the sun's elevation.
    float height;
    glm::vec3 direct, ambient, zenith, horizon, glow;
};

/// There is no direct light at this height of the sun, so the switch to the moon is invisible.
constexpr float twilight = -0.05f;

// clang-format off
constexpr auto skyKeys = std::to_array<SkyKey>({
    {-0.30f,   {.070, .095, .170}, {.026, .036, .068}, {.002, .004, .012}, {.010, .016, .034}, {0, 0, 0}},
    {-0.14f,   {.040, .055, .100}, {.045, .055, .105}, {.007, .014, .050}, {.040, .045, .100}, {.14, .04, .02}},
    {twilight, {0, 0, 0},          {.160, .160, .250}, {.018, .050, .150}, {.190, .160, .240}, {.75, .18, .00}},
    {0.01f,    {2.10, 0.72, 0.18}, {.280, .280, .400}, {.030, .100, .270}, {.360, .290, .300}, {1.3, .40, .00}},
    {0.13f,    {2.40, 1.42, 0.58}, {.330, .360, .480}, {.045, .170, .460}, {.500, .510, .560}, {.85, .38, .00}},
    {0.35f,    {1.72, 1.42, 0.96}, {.300, .360, .480}, {.050, .220, .640}, {.520, .690, .850}, {.30, .17, .05}},
    {0.65f,    {1.22, 1.10, 0.88}, {.280, .345, .465}, {.050, .235, .700}, {.520, .710, .900}, {.18, .12, .06}},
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
    const float t = std::clamp((toSun.y - low->height) / (high->height - low->height), 0.0f, 1.0f);
    const auto between = [&](glm::vec3 SkyKey::* colour) { return glm::mix(low->*colour, high->*colour, t); };
    return {toSun,
            glm::normalize(toLight),
            between(&SkyKey::direct),
            between(&SkyKey::ambient),
            between(&SkyKey::zenith),
            between(&SkyKey::horizon),
            between(&SkyKey::glow),
            1 - glm::smoothstep(-0.2f, 0.1f, toSun.y),
            static_cast<float>(glm::smoothstep(3.0, 5.5, hour) * (1 - glm::smoothstep(6.3, 8.6, hour)))};
}

} // namespace terrane
