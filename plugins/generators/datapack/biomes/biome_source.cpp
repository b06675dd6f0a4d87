#include "datapack/biomes/biome_source.hpp"

#include "datapack/biomes/presets.hpp"

namespace terrane::worldgen {

ClimateRange readClimateRange(const Json& json)
{
    const auto value = [](const Json& number) { return climateValueOf(number.number(-2, 2)); };
    if (json.isNumber())
        return {value(json), value(json)};
    const std::vector<Json> ends = json.isList() ? json.list() : std::vector{json["min"], json["max"]};
    if (ends.size() != 2 || value(ends[0]) > value(ends[1]))
        json.fail("a range must be a number, or a lower and then a higher one");
    return {value(ends[0]), value(ends[1])};
}

ClimateBox readClimateBox(const Json& parameters)
{
    ClimateBox box{{}, climateValueOf(parameters["offset"].number(0, 1))};
    for (int axis = 0;
         const char* key : {"temperature", "humidity", "continentalness", "erosion", "weirdness", "depth"})
        box.ranges[axis++] = readClimateRange(parameters[key]);
    return box;
}

BiomeSource::BiomeSource(GameData& data, const Json& source, const ClimateNodes& nodes, Biomes& biomes) : nodes_(nodes)
{
    const std::string_view type = source.type();
    if (type == "multi_noise") {
        readClimates(data, source, biomes);
    } else if (type == "fixed") {
        biomes_.push_back(biomes.add(source["biome"]));
    } else if (type == "checkerboard") {
        squareShift_ = (source.integerOr("scale", 2, 0, 62) + 2) & 31;
        const Json listed = source["biomes"];
        for (const std::string& id : data.members("worldgen/biome", listed)) {
            if (!data.find("worldgen/biome", id))
                listed.fail("no pack has the biome {:?}", id);
            biomes_.push_back(biomes.add(id));
        }
    } else if (type == "the_end") {
        kind_ = Kind::End;
        for (const char* name : {"the_end", "small_end_islands", "end_barrens", "end_midlands", "end_highlands"})
            biomes_.push_back(biomes.add(withNamespace(name)));
    } else {
        source.failUnknownType("biome source",
                               std::to_array<std::string_view>({"multi_noise", "fixed", "checkerboard", "the_end"}));
    }
    if (biomes_.empty())
        source.fail("it has no biomes");
}

void BiomeSource::readClimates(GameData& data, const Json& source, Biomes& biomes)
{
    std::vector<ClimateBox> boxes;
    if (const std::optional<Json> listed = source.find("biomes")) {
        for (const Json& entry : listed->list()) {
            biomes_.push_back(biomes.add(entry["biome"]));
            boxes.push_back(readClimateBox(entry["parameters"]));
        }
        if (boxes.size() > ClimateIndex::maxBoxes)
            listed->fail("it has more than the limit of {} entries", ClimateIndex::maxBoxes);
    } else {
        const Json preset =
            data.resolve("worldgen/multi_noise_biome_source_parameter_list", source["preset"])["preset"];
        for (const auto& [name, box] :
             preset.choice({"overworld", "nether"}) == 0 ? overworldPreset(data.dataVersion()) : netherPreset()) {
            biomes_.push_back(biomes.add(withNamespace(name)));
            boxes.push_back(box);
        }
    }
    kind_ = Kind::MultiNoise;
    index_.emplace(boxes);
}

template <class Real>
Lanes<Climate> BiomeSource::climates(Evaluator<Real>& evaluator) const
{
    Lanes<Climate> result;
    for (int axis = 0; axis < climate::count; ++axis) {
        const Lanes<Real>& values = evaluator.values(nodes_[axis]);
        for (int lane = 0; lane < laneCount; ++lane)
            result[lane][axis] = climateValueOf(values[lane]);
    }
    return result;
}

/// Past its middle, the End has one biome for each chunk, by the erosion at the chunk's middle.
template <class Real>
Lanes<BiomeId> BiomeSource::sampleEnd(Evaluator<Real>& evaluator) const
{
    Lanes<int> x = evaluator.places(Axis::x);
    Lanes<int> z = evaluator.places(Axis::z);
    for (int lane = 0; lane < laneCount; ++lane) {
        x[lane] = (x[lane] & ~15) + 8;
        z[lane] = (z[lane] & ~15) + 8;
    }
    if (x != evaluator.places(Axis::x) || z != evaluator.places(Axis::z))
        evaluator.setColumns(x, z, std::popcount(evaluator.lanes()));
    const Lanes<Real>& erosion = evaluator.values(nodes_[climate::erosion]);
    Lanes<BiomeId> result{};
    forEachLane(evaluator.lanes(), [&](int lane) {
        const std::int64_t chunkX = x[lane] >> 4;
        const std::int64_t chunkZ = z[lane] >> 4;
        const int height = int{erosion[lane] >= -0.21875} + int{erosion[lane] >= -0.0625} + int{erosion[lane] > 0.25};
        result[lane] = biomes_[chunkX * chunkX + chunkZ * chunkZ <= 4096 ? 0 : 1 + height];
    });
    return result;
}

template <class Real>
Lanes<BiomeId> BiomeSource::sample(Evaluator<Real>& evaluator) const
{
    if (kind_ == Kind::End)
        return sampleEnd(evaluator);
    Lanes<BiomeId> result{};
    if (index_) {
        const Lanes<Climate> found = climates(evaluator);
        forEachLane(evaluator.lanes(), [&](int lane) { result[lane] = biomes_[index_->nearest(found[lane])]; });
        return result;
    }
    const int count = static_cast<int>(biomes_.size());
    forEachLane(evaluator.lanes(), [&](int lane) {
        const int square = (evaluator.places(Axis::x)[lane] >> 2 >> squareShift_) +
                           (evaluator.places(Axis::z)[lane] >> 2 >> squareShift_);
        result[lane] = biomes_[(square % count + count) % count];
    });
    return result;
}

template Lanes<BiomeId> BiomeSource::sample(Evaluator<double>&) const;
template Lanes<BiomeId> BiomeSource::sample(Evaluator<float>&) const;

void BiomeSource::fill(BiomeGrid& grid, Evaluator<double>& evaluator) const
{
    constexpr int batch = BiomeGrid::side * BiomeGrid::side / 2;
    const auto layers = static_cast<std::size_t>(grid.layers());
    const bool onlyDepthVaries = std::ranges::all_of(std::span(nodes_).first(climate::depth),
                                                     [&](NodeId node) { return evaluator.graph()[node].isFlat; });
    std::vector<int> depths(batch * layers);
    for (const int first : {0, batch}) {
        Lanes<int> x{};
        Lanes<int> z{};
        for (int lane = 0; lane < batch; ++lane) {
            x[lane] = 4 * (grid.firstX() + (first + lane) % BiomeGrid::side);
            z[lane] = 4 * (grid.firstZ() + (first + lane) / BiomeGrid::side);
        }
        evaluator.setColumns(x, z, batch);
        const auto column = [&](int lane) { return grid.column(x[lane] / 4, z[lane] / 4); };
        for (std::size_t layer = 0; layer < layers; ++layer) {
            evaluator.setHeight(4 * (grid.firstY() + static_cast<int>(layer)));
            if (index_ && onlyDepthVaries) {
                const Lanes<double>& depth = evaluator.values(nodes_[climate::depth]);
                for (int lane = 0; lane < batch; ++lane)
                    depths[lane * layers + layer] = climateValueOf(depth[lane]);
                continue;
            }
            const Lanes<BiomeId> found = sample(evaluator);
            for (int lane = 0; lane < batch; ++lane)
                column(lane)[layer] = found[lane];
        }
        if (!index_ || !onlyDepthVaries)
            continue;
        const Lanes<Climate> found = climates(evaluator);
        for (int lane = 0; lane < batch; ++lane) {
            index_->nearestByDepth(found[lane], std::span(depths).subspan(lane * layers, layers), column(lane));
            for (BiomeId& cell : column(lane))
                cell = biomes_[cell];
        }
    }
}

} // namespace terrane::worldgen
