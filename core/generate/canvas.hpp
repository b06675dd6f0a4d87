#pragma once

#include "generate/instance_setup.hpp"
#include "landscape/tile.hpp"
#include "voxel/chunk_builder.hpp"

#include <functional>

namespace terrane {

/// The host's side of TerraneTile. A generator's writes go straight into the chunks' final form.
class Canvas {
public:
    /// Answers the generator's `cancelled` and `progress`.
    struct Monitor {
        std::function<bool()> cancelled;
        std::function<void()> progressed;
    };

    Canvas(const InstanceSetup& setup, HeightRange height, const TileRequest& request, const Guides& guides,
           const Monitor& monitor);
    Canvas(const Canvas&) = delete;
    Canvas& operator=(const Canvas&) = delete;

    TerraneTile* table() { return &table_; }
    Result<Tile> finish() &&;

private:
    Block translate(TerraneBlock number) { return number < blocks_.size() ? blocks_[number] : translateNew(number); }
    Block translateNew(TerraneBlock number);
    void forEachPart(int i, int j, int y0, int y1, const auto& visit);

    void fill(int i, int j, int y0, int y1, TerraneBlock number) { fillWith(i, j, y0, y1, translate(number)); }
    void fillWith(int i, int j, int y0, int y1, Block block);
    void replace(int i, int j, int y0, int y1, TerraneBlock from, TerraneBlock to);
    void fillLayers(int y0, int y1, TerraneBlock number);
    void write(int i, int j, int y0, std::span<const TerraneBlock> numbers);
    void writeCube(glm::ivec3 corner, std::span<const TerraneBlock> numbers, const std::uint16_t* indices);
    void addBlockEntity(glm::ivec3 voxel, int dataVersion, std::string_view nbt);
    void addEntity(glm::dvec3 place, int dataVersion, std::string_view nbt);
    bool holds(int i, int j, int y, TerraneBlock number);
    Block blockAt(int i, int j, int y);
    TerraneBlock get(int i, int j, int y);
    void fillColumns(const int* y0, const int* y1, TerraneBlock from, TerraneBlock number);
    const BlockLook& lookOf(Block block);
    void place(const TerraneObject* table, glm::ivec3 foot, int turns, std::uint32_t flags);
    void keepPlacedAttachments();
    void fillBiome(int i, int j, int y0, int y1, std::uint32_t biome);
    bool guide(std::span<const double> x, std::span<const double> z, std::span<TerraneGuide> out);
    void fail(std::string message);

    const InstanceSetup& setup_;
    HeightRange height_;
    TileRequest request_;
    const Guides& guides_;
    const Monitor& monitor_;
    TerraneTile table_{};
    std::vector<TerraneColumn> columns_;
    std::vector<ChunkBuilder> builders_;
    std::vector<Block> blocks_;
    std::vector<Attachment> attachments_;
    /// Holds the objects' block entities and entities, each with the block that it was placed in.
    std::vector<std::pair<Attachment, Block>> placed_;
    boost::unordered_flat_map<Block, TerraneBlock> numbers_;
    boost::unordered_flat_map<Block, BlockLook> looks_;
    BiomeCells biomeCells_;
    std::vector<float> fieldValues_;
    std::map<std::string, double, std::less<>> times_;
    std::vector<std::string> warnings_;
    std::optional<Error> problem_;
};

} // namespace terrane
