#pragma once

#include "datapack/data/game_data.hpp"
#include "datapack/density/graph.hpp"

namespace terrane::worldgen {

/// Seeds a world's noises, and adds each to a graph once. It lasts only while the data is read.
class NoiseLibrary {
public:
    NoiseLibrary(GameData& data, Graph& graph, std::uint64_t seed, bool isLegacy);

    /// These return a noise's number in the graph. The second is for a noise that the game always has.
    std::size_t read(const Json& reference);
    std::size_t named(const std::string& id);
    std::size_t readBlended(const Json& parameters);

    const RandomFactory& root() const { return root_; }
    RandomFactory factory(std::string_view name) const { return root_.named(name).factory(); }

private:
    std::size_t add(const std::string& id, const Json& parameters);

    GameData& data_;
    Graph& graph_;
    std::uint64_t seed_;
    bool isLegacy_;
    RandomFactory root_;
    std::map<std::string, std::size_t> numbers_;
    std::map<const void*, std::size_t> blendedNumbers_;
};

} // namespace terrane::worldgen
