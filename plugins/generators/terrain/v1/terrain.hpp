#pragma once

#include "common/dressing/dressing.hpp"
#include "terrain/settings.hpp"
#include "viewpoint.hpp"

#include <terrane/generator.hpp>

namespace terrain::v1 {

using namespace terrane::sdk;

class Terrain {
public:
    static constexpr Description description{"terrain", "Terrain", 1,
                                             "Continents with mountain ranges, rivers, forests and caves."};
    static constexpr std::array settings = sharedSettings;

    static constexpr int guideReach = guideReachWithTrees;

    explicit Terrain(const Setup& setup) : landform_(setup), dressing_(setup, landform_.seaLevel())
    {
        fields_ = {{setup.field("warmth", -1, 1), &Site::warmth},
                   {setup.field("moisture", -1, 1), &Site::moisture},
                   {setup.field("inland"), &Site::inland},
                   {setup.field("steepness", 0, 2), &Site::steepness}};
    }

    void fill(Tile& tile) const
    {
        const Tile::Zone zone = tile.zone("landform");
        const std::vector<Woods::Candidate> candidates = dressing_.woods().candidatesNear(tile);
        Places places(tile, candidates);
        const std::vector<SlopedGuide> guides = guidesAt(tile, places, landform_.seaLevel());
        std::vector<Site> sites = landform_.survey(std::move(places.x), std::move(places.z));
        for (std::size_t at = 0; at < guides.size(); ++at)
            landform_.steer(sites[at], guides[at]);
        for (const auto& [field, value] : fields_)
            for (int at = 0; at < Tile::area && tile.wants(field); ++at)
                tile.show(field, at % Tile::side, at / Tile::side, sites[at].*value);
        dressing_.fill(tile, candidates, sites);
    }

    Spawn spawn() const { return findViewpoint(landform_); }

private:
    Landform landform_;
    Dressing dressing_;
    std::vector<std::pair<std::uint32_t, float Site::*>> fields_;
};

} // namespace terrain::v1
