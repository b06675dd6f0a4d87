#include "datapack/surface/surface_rules.hpp"

// NOLINTBEGIN(misc-no-recursion): `Nesting` limits the depth.

namespace terrane::worldgen {
namespace {

using Condition = SurfaceRules::Condition;
using Step = SurfaceRules::Step;

class RuleReader {
public:
    RuleReader(SurfaceRules& rules, const SurfaceRules::Sources& sources) : rules_(rules), sources_(sources) {}

    void addRule(const Json& json)
    {
        constexpr std::size_t maxRules = 200'000;
        const Nesting::Level level(nesting_, json);
        if (++count_ > maxRules)
            json.fail("there are more than the limit of {} surface rules", maxRules);
        if (json.isText()) {
            addRule(sources_.data.resolve("worldgen/material_rule", json));
        } else if (json.type() == "block") {
            rules_.steps.push_back({Step::Kind::Block, sources_.blocks.read(json["result_state"])});
        } else if (json.type() == "bandlands") {
            rules_.steps.push_back({Step::Kind::Bands});
        } else if (json.type() == "sequence") {
            for (const Json& rule : json["sequence"].list())
                addRule(rule);
        } else if (json.type() == "condition") {
            const std::size_t at = rules_.steps.size();
            rules_.steps.push_back({Step::Kind::Condition, air, static_cast<std::uint32_t>(rules_.conditions.size())});
            rules_.conditions.push_back(conditionOf(json["if_true"]));
            addRule(json["then_run"]);
            rules_.steps[at].end = static_cast<std::uint32_t>(rules_.steps.size());
        } else {
            json.failUnknownType("surface rule",
                                 std::to_array<std::string_view>({"block", "bandlands", "sequence", "condition"}));
        }
    }

private:
    Condition conditionOf(const Json& json)
    {
        using enum Condition::Kind;
        const Nesting::Level level(nesting_, json);
        if (json.isText())
            return conditionOf(sources_.data.resolve("worldgen/material_condition", json));
        const std::string_view type = json.type();
        if (type == "not") {
            Condition inner = conditionOf(json["invert"]);
            inner.isNegated = !inner.isNegated;
            return inner;
        }
        if (type == "biome")
            return biomeCondition(json["biome_is"]);
        if (type == "noise_threshold")
            return noiseCondition(json);
        if (type == "vertical_gradient")
            return {.kind = Gradient,
                    .offset = sources_.levels.anchor(json["true_at_and_below"]),
                    .range = sources_.levels.anchor(json["false_at_and_above"]),
                    .factory = sources_.noises.factory(json["random_name"].id())};
        constexpr int limit = 1 << 20;
        if (type == "y_above" || type == "water")
            return {.kind = type == "water" ? Water : Height,
                    .addsRockDepth = json["add_stone_depth"].flag(),
                    .offset = type == "water" ? json["offset"].integer(-limit, limit)
                                              : sources_.levels.anchor(json["anchor"]),
                    .soilFactor = json["surface_depth_multiplier"].integer(-20, 20)};
        if (type == "stone_depth")
            return {.kind = json["surface_type"].choice({"floor", "ceiling"}) == 0 ? FloorDepth : CeilingDepth,
                    .offset = json["offset"].integer(-limit, limit),
                    .soilFactor = json["add_surface_depth"].flag() ? 1 : 0,
                    .range = json["secondary_depth_range"].integer(-limit, limit),
                    .flatNoise = json["secondary_depth_range"].integer() == 0
                                     ? 0
                                     : rules_.addFlatNoise({&noise("minecraft:surface_secondary")})};
        constexpr auto plain = std::to_array<std::pair<std::string_view, Condition::Kind>>(
            {{"temperature", Cold}, {"steep", Steep}, {"hole", Hole}, {"above_preliminary_surface", AboveSoilFloor}});
        for (const auto& [name, kind] : plain)
            if (type == name)
                return {kind};
        json.failUnknownType("surface condition",
                             std::to_array<std::string_view>({"not", "biome", "noise_threshold", "vertical_gradient",
                                                              "y_above", "water", "stone_depth", "temperature", "steep",
                                                              "hole", "above_preliminary_surface"}));
    }

    const NormalNoise& noise(const std::string& id) const { return sources_.graph.noises[sources_.noises.named(id)]; }

    Condition biomeCondition(const Json& listed) const
    {
        Condition condition{.kind = Condition::Kind::Biome,
                            .biomes = std::vector<std::uint8_t>(sources_.biomes.all().size())};
        for (const std::string& id : sources_.data.members("worldgen/biome", listed))
            if (const std::optional<BiomeId> biome = sources_.biomes.find(id))
                condition.biomes[*biome] = 1;
        return condition;
    }

    Condition noiseCondition(const Json& json)
    {
        const NormalNoise* sampled = &sources_.graph.noises[sources_.noises.read(json["noise"])];
        const bool isFlat = !json.flagOr("is_3d", false);
        return {.kind = isFlat ? Condition::Kind::FlatNoise : Condition::Kind::SpaceNoise,
                .flatNoise = isFlat ? rules_.addFlatNoise({sampled}) : 0,
                .noise = sampled,
                .low = json["min_threshold"].number(),
                .high = json["max_threshold"].number()};
    }

    SurfaceRules& rules_;
    const SurfaceRules::Sources& sources_;
    Nesting nesting_;
    std::size_t count_ = 0;
};

} // namespace

SurfaceRules::SurfaceRules(const Json& rule, const Sources& sources)
{
    RuleReader(*this, sources).addRule(rule);
}

std::vector<Step> SurfaceRules::stepsIn(BiomeId biome) const
{
    std::vector<Step> kept;
    // These are the kept conditions whose rules have not ended yet.
    std::vector<std::size_t> open;
    for (std::size_t at = 0;;) {
        for (; !open.empty() && kept[open.back()].end <= at; open.pop_back())
            if (open.back() + 1 == kept.size())
                kept.pop_back();
            else
                kept[open.back()].end = static_cast<std::uint32_t>(kept.size());
        if (at == steps.size())
            return kept;
        const Step& step = steps[at++];
        if (step.kind != Step::Kind::Condition) {
            kept.push_back(step);
            at = open.empty() ? steps.size() : kept[open.back()].end;
        } else if (const Condition& condition = conditions[step.condition]; condition.kind != Condition::Kind::Biome) {
            open.push_back(kept.size());
            kept.push_back(step);
        } else if ((condition.biomes[biome] != 0) == condition.isNegated) {
            at = step.end;
        }
    }
}

std::size_t SurfaceRules::addFlatNoise(FlatNoise noise)
{
    if (!std::ranges::contains(flatNoises, noise))
        flatNoises.push_back(noise);
    return static_cast<std::size_t>(std::ranges::find(flatNoises, noise) - flatNoises.begin());
}

} // namespace terrane::worldgen

// NOLINTEND(misc-no-recursion)
