// Stored worlds rest on these results, so they must never change. Only exactly rounded operations are used.

#include "landscape/digest.hpp"
#include "landscape/exact_math.hpp"
#include "landscape/finisher.hpp"
#include "landscape/spaced_points.hpp"
#include "world/layer.hpp"

#include <boost/unordered/unordered_flat_set.hpp>

#include <ranges>

namespace terrane {
namespace {

SettingSpecs scatterSettings()
{
    return {
        SettingSpec::text(SettingType::Objects, "object", "Objects", "",
                          "A schematic or a model, a folder of them, or a name in the library")
            .required(),
        maskSetting(),
        SettingSpec::number("spacing", "Spacing", 8, 1, 1024, "The objects' feet are at least this many metres apart"),
        SettingSpec::percent("strength", "Share", 100, "How strongly the layer acts, in percent"),
        SettingSpec::percent("clumping", "Clumping", 0, "Gathers the objects in groves, with glades between"),
        SettingSpec::integer("sink", "Sink", 0, -64, 64, "How many blocks deep an object stands in the ground"),
        SettingSpec::toggle("turn", "Turn", true, "Turns each object at random"),
        SettingSpec::toggle("mirror", "Mirror", true, "Mirrors each object at random"),
        SettingSpec::toggle("roots", "Roots", true, "Continues an object's lowest blocks down to the ground"),
        SettingSpec::toggle("replace_trees", "Replace trees", false,
                            "Removes the generator's trees wherever the mask holds"),
        SettingSpec::toggle("in_water", "In water too", false, "Lets objects stand in water, and hang over it"),
        SettingSpec::toggle("among_builds", "Among builds too", false,
                            "Lets objects stand in what you have built, as for tree houses"),
        SettingSpec::integer("seed", "Seed", 0, 0, 999'999, "Another number gives another pattern")};
}

/// Returns whether voxel edits have taken an object's footing, or have put a floor or a roof in its way. Less than
/// that, such as a lantern or a fence, and anything underground, leaves it standing.
bool isBuiltOver(glm::ivec2 foot, const Area& footprint, int top, Finishing& finishing)
{
    constexpr int deepestFloor = 16;
    constexpr int highestRoof = 32;
    constexpr int patchSide = Finish::objectMargin + 1;
    const int ground = finishing.land.at(foot).ground;
    const Area around = footprint.grownBy(Finish::objectMargin);
    const Box box{{around.min.x, ground - deepestFloor, around.min.y},
                  {around.max.x, std::max(top, ground + highestRoof), around.max.y}};
    bool isUndercut = false;
    boost::unordered_flat_set<std::pair<int, int>> covered;
    finishing.fixedBlocks.forEachRun(box, [&](glm::ivec2 place, int low, int high, Block block) {
        if (const BlockLook& look = finishing.tile.lookOf(block); !look.hasBulk() || look.form == Form::Water)
            isUndercut = isUndercut || (place == foot && low <= ground + 1 && high >= ground);
        // From afar, the ground is known only roughly.
        else if (!look.vegetation && high >= finishing.land.at(place).ground + finishing.land.step())
            covered.emplace(place.x, place.y);
    });
    return isUndercut || std::ranges::any_of(covered, [&](const std::pair<int, int>& corner) {
               return std::ranges::all_of(std::views::iota(1, patchSide * patchSide), [&](int at) {
                   return covered.contains({corner.first + at % patchSide, corner.second + at / patchSide});
               });
           });
}

class Scatter final : public Finish {
public:
    Scatter(std::shared_ptr<const Options> options, LayerId layer)
        : options_(std::move(options)), seed_(digestOfNumbers(layer, options_->integer("seed")))
    {
    }

    bool standsOnLand() const override { return true; }
    int reach() const override { return reach_.get(); }
    bool replacesTrees() const override { return options_->isOn("replace_trees"); }

    std::vector<Area> feetIn(const Area& area, Finishing& finishing, const Weigher& where) const override
    {
        std::vector<Area> feet;
        for (const Placed& placed : place(area, finishing, where))
            feet.push_back(placed.around(placed.object->footReach()));
        return feet;
    }

    void apply(Finishing& finishing, const Weigher& where,
               const std::function<std::vector<Area>(const Area&)>& taken) const override
    {
        const TileRequest& request = finishing.tile.request();
        if (request.step > Finisher::widestStepWithObjects) {
            addCanopy(finishing, where);
            return;
        }
        const std::vector<Placed> objects = place(request.area().grownBy(reach()), finishing, where);
        // From afar, one object in another's foot cannot be seen.
        const std::vector<Area> feet =
            objects.empty() || request.step > 1 ? std::vector<Area>() : taken(request.area().grownBy(2 * reach()));
        const bool hasRoots = options_->isOn("roots");
        for (const Placed& placed : objects)
            if (placed.around(placed.object->reach()).touches(request.area()) &&
                std::ranges::none_of(feet, std::bind_front(&Area::touches, placed.around(placed.object->footReach()))))
                placed.object->draw(finishing.tile, placed.foot, placed.orientation, hasRoots);
    }

private:
    struct Placed {
        const Object* object;
        glm::ivec3 foot;
        Orientation orientation;

        Area around(int metres) const { return Area::footprintOf({foot, foot}).grownBy(metres); }
    };

    /// Returns the chance of an object at each site.
    std::vector<float> chancesAt(Sites& sites, const Weigher& where) const
    {
        std::vector<float> chances = where(sites);
        const float share = options_->share("strength");
        const float clumping = options_->share("clumping");
        const std::vector<float> groves =
            clumping > 0 ? layerNoise(sites.places().x, sites.places().z, 40 + 12 * options_->number("spacing"),
                                      static_cast<std::uint32_t>(seed_))
                         : std::vector<float>(sites.size());
        for (std::size_t at = 0; at < chances.size(); ++at)
            chances[at] *= share * (1 - clumping * eased(clampToUnit(0.5f - 3 * groves[at])));
        return chances;
    }

    /// Returns the objects whose feet lie in an area. Each depends on its own place alone, so every tile agrees on it.
    std::vector<Placed> place(const Area& area, Finishing& finishing, const Weigher& where) const
    {
        Places places;
        for (const glm::ivec2 point : points_.get().within(area))
            places.add(point);
        std::vector<Placed> objects;
        if (places.size() == 0)
            return objects;
        Sites sites(finishing.land, std::move(places));
        const std::vector<float> chances = chancesAt(sites, where);
        const std::vector<Piece> houses = finishing.pieces.reaching(area.grownBy(reach() + 1));
        const int sink = options_->integer("sink");
        const int turns = options_->isOn("turn") ? 3 : 0;
        const float mirrors = options_->isOn("mirror") ? 0.5f : 0;
        const bool avoidsWater = !options_->isOn("in_water");
        const bool avoidsBuilds = !options_->isOn("among_builds");
        for (std::size_t at = 0; at < sites.size(); ++at) {
            const glm::ivec2 place = sites.places()[at];
            sdk::Random random(seed_, place.x, place.y);
            if (!random.chance(chances[at]))
                continue;
            const Spot spot = finishing.land.at(place);
            Placed placed{&options_->objects().pick(random.unit()), {place.x, spot.ground + 1 - sink, place.y}, {}};
            placed.orientation.turns = random.between(0, turns);
            placed.orientation.mirrored = random.chance(mirrors);
            const Area whole = placed.around(placed.object->reach());
            const auto touchesHouse = [&](const Piece& piece) {
                return Area::footprintOf(piece.box).grownBy(1).touches(whole);
            };
            const int top = placed.foot.y + placed.object->height() - 1;
            if (!spot.hasGround() || placed.foot.y < finishing.tile.height().min || top > finishing.tile.height().max ||
                (avoidsWater && finishing.land.hasAny(&Survey::wet, whole)) ||
                finishing.land.hasAny(&Survey::taken, whole))
                continue;
            if (!avoidsBuilds ||
                (std::ranges::none_of(houses, touchesHouse) && !isBuiltOver(place, whole, top, finishing)))
                objects.push_back(placed);
        }
        return objects;
    }

    /// Describes the objects on average, as a generator does its trees.
    void addCanopy(Finishing& finishing, const Weigher& where) const
    {
        double area = 0;
        double height = 0;
        std::map<Block, double> tops;
        for (const auto& [file, share] : options_->objects().members()) {
            const Object& object = file->object.get();
            area += share * object.area();
            height += share * object.area() * object.meanHeight();
            tops[object.commonestTop()] += share * object.area();
        }
        const Block top = std::ranges::max_element(tops, {}, [](const auto& entry) {
                              return std::pair(entry.second, entry.first.state());
                          })->first;
        const auto canopyHeight =
            static_cast<std::uint16_t>(std::max(nearestInt(height / area) - options_->integer("sink"), 1));
        const auto crowns = static_cast<float>(area * points_.get().density());
        const std::vector<float> chances = chancesAt(finishing.columns, where);
        for (int pillar = 0; pillar < chunkArea; ++pillar) {
            const Spot& spot = finishing.columns.spots()[pillar];
            Surface& surface = finishing.tile.surface(pillar);
            if (!spot.hasGround() || spot.isWet() || spot.isTaken)
                continue;
            const float overlapping = crowns * chances[pillar];
            const auto cover = static_cast<int>(100 * std::min(overlapping / (1 + 0.3f * overlapping), 1.0f));
            if (std::cmp_greater(cover, surface.canopyCover)) {
                surface.canopy = top;
                surface.canopyHeight = canopyHeight;
            }
            surface.canopyCover =
                static_cast<std::uint16_t>(cover + surface.canopyCover - cover * surface.canopyCover / 100);
        }
    }

    std::shared_ptr<const Options> options_;
    std::uint64_t seed_;
    Lazy<SpacedPoints> points_{[this] { return SpacedPoints(options_->number("spacing"), seed_); }};
    Lazy<int> reach_{[this] { return options_->objects().reach(); }};
};

std::shared_ptr<const Finish> makeScatter(std::shared_ptr<const Options> options, LayerId layer)
{
    return std::make_shared<const Scatter>(std::move(options), layer);
}

} // namespace

constexpr LayerKind scatterLayers{.id = "scatter",
                                  .adjective = "scatter",
                                  .contents = "scattered objects",
                                  .defaultName = "Scatter",
                                  .icon = "plant",
                                  .addHelp = "Trees, rocks or your own schematics, wherever a mask holds",
                                  .settings = scatterSettings,
                                  .makeFinish = makeScatter};

} // namespace terrane
