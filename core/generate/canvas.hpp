#pragma once

#include "generate/instance_setup.hpp"
#include "generate/tile.hpp"
#include "voxel/chunk_builder.hpp"

#include <stop_token>

namespace terrane {

/// The host's side of TerraneTile. A generator's writes go straight into the chunks' final form.
class Canvas {
public:
    Canvas(const InstanceSetup& setup, HeightRange height, std::stop_token stop);
    Canvas(const Canvas&) = delete;
    Canvas& operator=(const Canvas&) = delete;

    TerraneTile* table() { return &table_; }
    Result<Tile> finish() &&;

private:
    Block translate(TerraneBlock number) { return number < blocks_.size() ? blocks_[number] : translateNew(number); }
    Block translateNew(TerraneBlock number);
    void forEachPart(int i, int j, int y0, int y1, const auto& visit);

    void fill(int i, int j, int y0, int y1, TerraneBlock number);
    void replace(int i, int j, int y0, int y1, TerraneBlock from, TerraneBlock to);
    void fillLayers(int y0, int y1, TerraneBlock number);
    void write(int i, int j, int y0, std::span<const TerraneBlock> numbers);
    bool holds(int i, int j, int y, TerraneBlock number);
    void fail(std::string message);

    void readSurface(const TerraneColumn& column, Surface& surface);

    const InstanceSetup& setup_;
    HeightRange height_;
    std::stop_token stop_;
    TerraneTile table_{};
    std::vector<TerraneColumn> columns_;
    std::vector<ChunkBuilder> builders_;
    std::vector<Block> blocks_;
    std::optional<std::string> problem_;
};

} // namespace terrane
