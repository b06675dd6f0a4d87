#pragma once

#include "voxel/models/model_source.hpp"

#include <boost/unordered/unordered_node_map.hpp>

namespace terrane {

/// Turns sketches into models. Faces that make a whole cube become its sides, so that they can merge with their
/// neighbours'; their layers and random variants are painted into one texture. One thread at a time may use it.
class ModelAssembler {
public:
    explicit ModelAssembler(Atlas& atlas) : atlas_(atlas) {}

    /// Throws if the atlas is full.
    const BlockModel& assemble(ModelSketch sketch, Block block, const BlockLook& builtIn);

private:
    /// One of the textures that cover a side, and where three corners of the side lie in it.
    struct Layer {
        const Texture* texture;
        std::array<float, 6> uvs;
        bool isTinted;

        auto operator<=>(const Layer&) const = default;
    };
    /// Holds the layers of each choice, from the bottom up.
    using Coats = std::vector<std::vector<Layer>>;

    bool makesCube(const ModelSketch::Parts& parts);
    static std::array<Coats, cubeFaceCount> coatsOf(const ModelSketch& sketch);
    static std::uint32_t texelOf(std::span<const Layer> coat, glm::vec2 place, bool alphaIsTintShare);
    Material materialOf(const Coats& coats);
    void addCube(BlockModel& model, const std::array<Coats, cubeFaceCount>& coats, Form builtIn);
    const BlockModel::Faces& looseFacesOf(const ModelPart& part, bool hasCube, unsigned plantFlags);

    Atlas& atlas_;
    boost::unordered_node_map<std::tuple<ModelSketch, Form, unsigned>, BlockModel> models_;
    std::map<Coats, Material> painted_;
    boost::unordered_flat_map<std::tuple<const ModelPart*, bool, unsigned>, BlockModel::Faces> loose_;
    /// Has a bit for each side of a cube that a part covers.
    boost::unordered_flat_map<const ModelPart*, unsigned> covered_;
};

} // namespace terrane
