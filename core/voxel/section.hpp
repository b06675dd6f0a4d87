#pragma once

#include "voxel/block_look.hpp"
#include "voxel/chunk.hpp"

#include <memory>
#include <utility>

namespace terrane {

/// A chunk with its looks resolved and its voxels sorted by form, as light and the mesher read it. Immutable.
class Section {
public:
    struct Emitters {
        int level;
        VoxelBits bits;
    };

    Section(Chunk chunk, const BlockLooks& looks);
    /// Takes a look for each palette index. Such a section can be lit, but not meshed.
    Section(std::vector<BlockLook> looks, Chunk chunk);
    Section(const Section&) = delete;
    Section& operator=(const Section&) = delete;

    /// Returns the section of air that lies above and below the world.
    static const Section& empty();

    const Chunk& chunk() const { return chunk_; }
    /// Returns a look for each palette index.
    std::span<const BlockLook> looks() const { return looks_; }
    const std::shared_ptr<const BlockModels>& models() const { return models_; }
    /// Has no voxels for `Form::Empty`. `Form::Water` includes waterlogged blocks.
    const VoxelBits& bits(Form form) const { return *bits_[std::to_underlying(form)]; }
    bool has(Form form) const { return &bits(form) != &noVoxels; }
    bool isAll(Form form) const { return &bits(form) == &allVoxels; }
    bool hasTinted() const { return tintedBits_ != &noVoxels; }
    const VoxelBits& tintedBits() const { return *tintedBits_; }
    /// Marks the voxels whose models have faces that are no sides of whole cubes.
    const VoxelBits& looseBits() const { return *looseBits_; }
    bool hasLooseFaces() const { return looseBits_ != &noVoxels; }
    bool isEmpty() const { return empty_; }
    std::span<const Emitters> emitters() const { return emitters_; }

private:
    static const VoxelBits noVoxels, allVoxels;

    std::vector<std::uint32_t> indicesWhere(const auto& matches) const;
    const VoxelBits* bitsWhere(const auto& matches);
    void sortByForm();
    void findEmitters();

    Chunk chunk_;
    std::shared_ptr<const BlockModels> models_;
    std::vector<BlockLook> looks_;
    std::array<const VoxelBits*, formCount> bits_{};
    const VoxelBits *tintedBits_ = nullptr, *looseBits_ = nullptr;
    std::vector<std::unique_ptr<VoxelBits>> ownedBits_;
    std::vector<Emitters> emitters_;
    bool empty_ = true;
};

} // namespace terrane
