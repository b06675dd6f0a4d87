#pragma once

#include "datapack/density/noise_library.hpp"

namespace terrane::worldgen {

/// Says how the game reads a function in one of its uses. That differs only in what its caches do.
struct Reading {
    Axes axes = plainAxes;
    /// Whether `interpolated` blends the corners of cells. Otherwise it does nothing.
    bool interpolates = false;
    /// `flat_cache` masks x and z with this, and sets y to 0. If it is 0, that does nothing.
    int flatMask = 0;

    auto operator<=>(const Reading&) const = default;

    /// Is for a place outside any chunk.
    static constexpr Reading anywhere() { return {}; }
    /// Is for a place in a chunk whose x and z are multiples of 4.
    static constexpr Reading onGrid() { return {plainAxes, false, ~0}; }
    /// Is for any single place in a chunk.
    static constexpr Reading inChunk() { return {plainAxes, false, ~3}; }
    /// Is for a chunk's blocks as they are filled.
    static constexpr Reading forBlocks() { return {plainAxes, true, ~3}; }
};

/// Turns density functions into nodes of a graph. It lasts only while the data is read.
class Compiler {
public:
    /// The cells are those of `interpolated`, unless that gives its own.
    Compiler(GameData& data, Graph& graph, NoiseLibrary& noises, int cellWidth, int cellHeight)
        : data_(data), graph_(graph), noises_(noises), cellWidth_(cellWidth), cellHeight_(cellHeight)
    {
    }

    NodeId compile(const Json& function, const Reading& reading);
    /// Adds a noise of the graph's, with x, y and z scaled, and moved by three nodes if they are given.
    NodeId addNoise(std::size_t noise, Axes axes, std::array<double, 3> scales, std::vector<NodeId> shifts = {});

    /// Returns the first node that samples each noise, by the noise's id.
    const std::map<std::string, NodeId>& noiseUses() const { return noiseUses_; }

private:
    using Form = NodeId (Compiler::*)(const Json&, std::string_view type, const Reading&);

    NodeId compileObject(const Json& json, const Reading& reading);
    NodeId input(const Json& json, const Reading& reading)
    {
        return compile(json.either("argument", "input"), reading);
    }
    NodeId namedNoise(const Json& reference, Axes axes, std::array<double, 3> scales, std::vector<NodeId> shifts = {});

    NodeId readConstant(const Json& json, std::string_view type, const Reading& reading);
    NodeId readCache(const Json& json, std::string_view type, const Reading& reading);
    NodeId readUnary(const Json& json, std::string_view type, const Reading& reading);
    NodeId readBinary(const Json& json, std::string_view type, const Reading& reading);
    NodeId readRounding(const Json& json, std::string_view type, const Reading& reading);
    NodeId readNoise(const Json& json, std::string_view type, const Reading& reading);
    NodeId readRarity(const Json& json, std::string_view type, const Reading& reading);
    NodeId readChoice(const Json& json, std::string_view type, const Reading& reading);
    NodeId readGradient(const Json& json, std::string_view type, const Reading& reading);
    NodeId readDistance(const Json& json, std::string_view type, const Reading& reading);
    NodeId readSearch(const Json& json, std::string_view type, const Reading& reading);
    NodeId readSpline(const Json& json, std::string_view type, const Reading& reading);
    NodeId splineOf(const Json& spline, const Reading& reading);

    GameData& data_;
    Graph& graph_;
    NoiseLibrary& noises_;
    int cellWidth_, cellHeight_;
    Nesting nesting_;
    std::map<std::pair<const void*, Reading>, NodeId> compiled_;
    std::map<std::string, NodeId> noiseUses_;
};

} // namespace terrane::worldgen
