#include "datapack/terrain/router.hpp"

#include "datapack/terrain/rough_surface.hpp"

namespace terrane::worldgen {
namespace {

/// Holds what reading each part of a router needs.
class RouterReader {
public:
    RouterReader(GameData& data, const Json& settings, Graph& graph, NoiseLibrary& noises, Blocks& blocks,
                 Router& router)
        : data_(data),
          settings_(settings),
          functions_(settings["noise_router"]),
          graph_(graph),
          noises_(noises),
          blocks_(blocks),
          router_(router),
          compiler_(data, graph, noises, router.cellWidth, router.cellHeight)
    {
    }

    void readLand()
    {
        router_.density = function("final_density", Reading::forBlocks());
        router_.densityOnGrid = function("final_density", {plainAxes, true, ~0});
        for (int axis = 0; const char* key : {"temperature", "vegetation", "continents", "erosion", "ridges", "depth"})
            router_.climate[axis++] = function(key, Reading::onGrid());

        Reading atZero = Reading::onGrid();
        atZero.axes[Axis::y] = {};
        if (const char* old = "initial_density_without_jaggedness";
            functions_.has(old) && !functions_.has("preliminary_surface_level")) {
            const NodeId top = graph_.constant(router_.levels.maxY() + 1);
            router_.roughSurface =
                graph_.add(Op::TopSurface, {graph_.plus(function(old, Reading::onGrid()), -0.390625), top},
                           {1.0 * router_.levels.minY, 1.0 * router_.cellHeight, noRoughSurface});
            graph_.name(router_.roughSurface, "preliminary_surface_level");
            router_.fields.push_back({"preliminary_surface_level", router_.roughSurface});
        } else {
            router_.roughSurface =
                compiler_.compile(functions_.either("preliminary_surface_level", "chunk_surface_level"), atZero);
        }
        readAquifers(atZero);
    }

    void readVeins()
    {
        if (const std::optional<Json> listed = settings_.find("ore_veins"))
            for (const Json& vein : listed->list()) {
                const auto node = [&](const char* key) { return compiler_.compile(vein[key], Reading::forBlocks()); };
                router_.veins.push_back({node("density"), node("richness"), node("filler_gap"),
                                         blocks_.read(vein["filler_block"]), blocks_.read(vein["ore_block"]),
                                         blocks_.read(vein["raw_ore_block"]), vein["raw_ore_chance"].single()});
            }
        if (!settings_.flagOr("ore_veins_enabled", false))
            return;
        addClassicVein(1, 0, 50, {"granite", "copper_ore", "raw_copper_block"});
        addClassicVein(-1, -60, -8, {"tuff", "deepslate_iron_ore", "raw_iron_block"});
    }

    void readSpawnTargets()
    {
        for (const Json& target :
             settings_.has("spawn_target") ? settings_["spawn_target"].list() : std::vector<Json>()) {
            auto& ranges = router_.spawnTargets.emplace_back();
            if (target.has("offset")) {
                const ClimateBox box = readClimateBox(target);
                for (int axis = 0; axis < climate::depth; ++axis)
                    ranges.emplace_back(router_.climate[axis], box.ranges[axis]);
                continue;
            }
            for (const auto& [id, range] : target.entries()) {
                const std::optional<Json> named = data_.find("worldgen/density_function", withNamespace(id));
                if (!named)
                    range.fail("no pack has the density function {:?}", id);
                ranges.emplace_back(compiler_.compile(*named, Reading::onGrid()), readClimateRange(range));
            }
        }
    }

    /// A function that the dimension does not use may need a mod, so its mistakes are only warnings.
    void readFields()
    {
        for (const auto& entry : functions_.entries())
            addField(std::string(entry.first), [&] { return compiler_.compile(entry.second, Reading::inChunk()); });
        for (const std::string& id : data_.ids("worldgen/density_function"))
            addField(id, [&] {
                return compiler_.compile(data_.require("worldgen/density_function", id), Reading::inChunk());
            });
        for (const std::string& id : data_.ids("worldgen/noise"))
            addField("noise/" + id, [&] {
                const auto use = compiler_.noiseUses().find(id);
                return use != compiler_.noiseUses().end() ? use->second
                                                          : compiler_.addNoise(noises_.named(id), plainAxes, {1, 1, 1});
            });
    }

private:
    NodeId function(const char* key, const Reading& reading)
    {
        const NodeId node = compiler_.compile(functions_[key], reading);
        graph_.name(node, key);
        return node;
    }

    void addField(std::string name, const std::function<NodeId()>& compile)
    {
        if (const Result<NodeId> node = attempt(compile))
            router_.fields.push_back({std::move(name), *node});
        else
            data_.warn(std::format("{} (this dimension does not use it)", node.error().message));
    }

    void readAquifers(const Reading& atZero)
    {
        const std::optional<Json> own = settings_.find("aquifers");
        if (!own && !settings_.flagOr("aquifers_enabled", false))
            return;
        const auto node = [&](const char* key, const Reading& reading) {
            return own ? compiler_.compile((*own)[key], reading) : function(key, reading);
        };
        const auto exclusion = [&](const Reading& reading) {
            if (own)
                return node("exclusion", reading);
            // The deep dark is dry.
            const NodeId erosion = graph_.plus(graph_.times(function("erosion", reading), -1), -0.225f);
            return graph_.add(Op::Select, {erosion, erosion, graph_.plus(function("depth", reading), -0.9f)},
                              {std::numeric_limits<double>::min()});
        };
        router_.aquifers = {
            {node("fluid_level_floodedness", Reading::anywhere()), node("fluid_level_floodedness", Reading::inChunk())},
            {exclusion(Reading::anywhere()), exclusion(Reading::inChunk())},
            node("barrier", Reading::inChunk()),
            node("fluid_level_spread", Reading::anywhere()),
            node("lava", Reading::anywhere()),
            own ? node("surface_level", atZero) : router_.roughSurface};
    }

    /// Before 26.3 the game has two veins of its own, and the toggle's sign chooses between them.
    void addClassicVein(double sign, double bottom, double top, std::array<const char*, 3> names)
    {
        const NodeId none = graph_.constant(-1);
        const NodeId y = graph_.coordinate(plainAxes[Axis::y]);
        const NodeId strength = graph_.times(function("vein_toggle", Reading::forBlocks()), sign);
        const NodeId fromEnd = graph_.add(Op::Min, {graph_.plus(y, -bottom), graph_.plus(graph_.times(y, -1), top)});
        const NodeId tapered = graph_.add(Op::Add, {strength, graph_.add(Op::Ramp, {fromEnd}, {0, 20, -0.2, 0})});
        const NodeId ridged =
            graph_.add(Op::Select, {function("vein_ridged", Reading::forBlocks()), graph_.constant(0.7f), none}, {0});
        router_.veins.push_back(
            {graph_.choose(y, bottom, top + 1, graph_.add(Op::Select, {tapered, none, ridged}, {0.4f}), none),
             graph_.add(Op::Ramp, {strength}, {0.4f, 0.6f, 0.1f, 0.3f}),
             graph_.plus(graph_.times(function("vein_gap", Reading::forBlocks()), -1), -0.3f), blocks_.add(names[0]),
             blocks_.add(names[1]), blocks_.add(names[2]), 0.02f});
    }

    GameData& data_;
    Json settings_, functions_;
    Graph& graph_;
    NoiseLibrary& noises_;
    Blocks& blocks_;
    Router& router_;
    Compiler compiler_;
};

} // namespace

Router::Router(GameData& data, const Dimension& dimension, Graph& graph, NoiseLibrary& noises, Blocks& blocks)
    : levels(dimension.levels),
      cellWidth(4 * dimension.settings["noise"].integerOr("size_horizontal", 1, 1, 4)),
      cellHeight(4 * dimension.settings["noise"].integerOr("size_vertical", 1, 1, 4)),
      isLegacy(dimension.settings.flagOr("legacy_random_source", false)),
      rock(blocks.read(dimension.settings["default_block"])),
      fluid(blocks.read(dimension.settings["default_fluid"])),
      water(blocks.add("water")),
      lava(blocks.add("lava"))
{
    RouterReader reader(data, dimension.settings, graph, noises, blocks, *this);
    reader.readLand();
    reader.readVeins();
    reader.readSpawnTargets();
    reader.readFields();
}

} // namespace terrane::worldgen
