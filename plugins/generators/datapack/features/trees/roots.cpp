#include "datapack/features/trees/tree.hpp"

namespace terrane::worldgen::features {
namespace {

/// Four roots arch from the trunk's foot down to the ground.
class MangroveRoots {
public:
    MangroveRoots(Reader& reader, const Json& json, const Json& form)
        : root_(reader.states(json["root_provider"])),
          muddyRoot_(reader.states(form["muddy_roots_provider"])),
          passable_(&reader.blocks.readSet(form["can_grow_through"])),
          mud_(&reader.blocks.readSet(form["muddy_roots_in"])),
          maxWidth_(form["max_root_width"].integer(1, 12)),
          maxLength_(form["max_root_length"].integer(1, 64)),
          skewChance_(chanceOf(form, "random_skew_chance"))
    {
        if (const std::optional<Json> cover = json.find("above_root_placement")) {
            cover_ = reader.states((*cover)["above_root_provider"]);
            coverChance_ = chanceOf(*cover, "above_root_placement_chance");
        }
    }

    bool operator()(Tree& tree, Pos foot, Pos trunkFoot) const
    {
        for (Pos at = foot; at.y < trunkFoot.y; ++at.y)
            if (!canPass(tree, at))
                return false;
        std::vector<Pos> places{trunkFoot.below()};
        for (const Pos way : sides) {
            std::vector<Pos> arm;
            if (!extend(tree, trunkFoot + way, way, trunkFoot, arm, 0))
                return false;
            places.insert(places.end(), arm.begin(), arm.end());
            places.push_back(trunkFoot + way);
        }
        for (const Pos at : places)
            add(tree, at);
        return true;
    }

private:
    bool canPass(const Tree& tree, Pos at) const { return tree.hasRoom(at) || passable_->contains(tree.site.get(at)); }

    /// Returns false if the root grows too long before it meets the ground.
    // NOLINTNEXTLINE(misc-no-recursion): The depth is at most `maxLength_`.
    bool extend(Tree& tree, Pos from, Pos way, Pos trunkFoot, std::vector<Pos>& arm, int depth) const
    {
        if (depth == maxLength_ || std::cmp_greater(arm.size(), maxLength_))
            return false;
        const int distance = (from - trunkFoot).steps();
        std::array<Pos, 2> next{from.below(), (from + way).below()};
        std::size_t count = 1;
        if (distance <= maxWidth_ - 3 && !happens(tree.random, skewChance_) && tree.random.flag())
            next[0] = from + way;
        else if (distance > maxWidth_ - 3 && distance <= maxWidth_ && happens(tree.random, skewChance_))
            count = 2;
        for (const Pos at : std::span(next).first(count))
            if (canPass(tree, at)) {
                arm.push_back(at);
                if (!extend(tree, at, way, trunkFoot, arm, depth + 1))
                    return false;
            }
        return true;
    }

    void add(Tree& tree, Pos at) const
    {
        Site& site = tree.site;
        const bool isMuddy = mud_->contains(site.get(at));
        if (!isMuddy && !canPass(tree, at))
            return;
        site.setSoaked(at, (isMuddy ? muddyRoot_ : root_)(site, tree.random, at));
        tree.roots.push_back(at);
        if (!isMuddy && happens(tree.random, coverChance_) && site.isAir(at.above()))
            site.setSoaked(at.above(), cover_(site, tree.random, at.above()));
    }

    StateProvider root_, muddyRoot_, cover_{{air}};
    const BlockSet *passable_, *mud_;
    int maxWidth_, maxLength_;
    float skewChance_, coverChance_ = 0;
};

} // namespace

Roots readRoots(Reader& reader, const Json& json)
{
    constexpr auto types = std::to_array<std::string_view>({"mangrove_root_placer"});
    if (json.type() != types[0])
        rejectType(json, "root placer", types);
    return {intsOf(json["trunk_offset_y"], -256, 256), MangroveRoots(reader, json, json["mangrove_root_placement"])};
}

} // namespace terrane::worldgen::features
