#include "climate.hpp"

#include <algorithm>
#include <cmath>

namespace heightmap {
namespace {

using namespace common;

/// The biomes turn to snow at this altitude in a temperate climate.
constexpr float snowAltitude = 0.55f;

/// Fills in what follows from a site's height, slope and climate.
void deriveLandscape(Site& site)
{
    // A file has no coastline, so the distance to the water is judged from the slope.
    const float metresFromWater = maxOf(site.height, 0) / maxOf(site.steepness, 0.01f);
    site.inland = 0.0003f * metresFromWater + ease(4, 8, site.height);
    site.bank = 1000; // A file has no rivers above sea level.
    site.cliff = ease(0.5f, 0.9f, site.steepness);
    site.mesa = mesaClimate(site.warmth, site.moisture) * ease(12, 30, site.height);
    site.marsh = marshClimate(site.warmth, site.moisture) * ease(14, 6, site.height) * ease(-2.5f, -1, site.height) *
                 ease(0.4f, 0.15f, site.steepness);
}

} // namespace

Climate::Climate(const terrane::sdk::Setup& setup)
    : noise_(setup, 1),
      warmth_(static_cast<float>(setup.number("warmth"))),
      moisture_(static_cast<float>(setup.number("moisture"))),
      snowLine_(maxOf(static_cast<float>(setup.number("snow_line")), 0.01f))
{
}

std::vector<Site> Climate::survey(const Topography& land, std::span<const double> x, std::span<const double> z,
                                  std::span<const SlopedGuide> guides) const
{
    const auto sample = [&](const terrane::sdk::Noise& noise) {
        std::vector<float> values(x.size());
        noise.sample(x, z, values);
        return values;
    };
    const std::vector<float> warmth = sample(noise_.warmth);
    const std::vector<float> moisture = sample(noise_.moisture);
    const std::vector<float> detail = sample(noise_.detail);
    const std::vector<float> woods = sample(noise_.woods);
    // Low hills have no snow.
    const float altitudePerMetre = snowAltitude / (snowLine_ * maxOf(land.summit(), 150));

    std::vector<Site> sites(x.size());
    for (std::size_t at = 0; at < sites.size(); ++at) {
        Site& site = sites[at];
        const auto [height, steepness] = land.at(x[at], z[at], woods[at]);
        site.height = height;
        site.steepness = steepness;
        if (!guides.empty()) {
            site.height = guides[at].height(height);
            site.steepness = guides[at].steepness(height, steepness);
            site.moved = ramp(0, 5, absOf(site.height - height));
            site.painted = guides[at].guide;
        }
        site.altitude = site.height * altitudePerMetre;
        site.detail = detail[at];
        site.woods = woods[at];

        // The middle has the climate of the settings, so that no seed turns a small map into a desert.
        const double dx = x[at] - land.lastX() / 2.0;
        const double dz = z[at] - land.lastZ() / 2.0;
        const float variety = 2.5f * ease(0, 2500, static_cast<float>(std::sqrt(dx * dx + dz * dz)));
        site.warmth = std::clamp(warmth_ + variety * warmth[at], -1.0f, 1.0f);
        site.moisture = std::clamp(moisture_ + variety * moisture[at], -1.0f, 1.0f);
        deriveLandscape(site);
    }
    return sites;
}

} // namespace heightmap
