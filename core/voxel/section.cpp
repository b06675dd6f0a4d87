#include "voxel/section.hpp"

#include "voxel/models/block_model.hpp"

namespace terrane {

constinit const VoxelBits Section::noVoxels{};
constinit const VoxelBits Section::allVoxels = []() noexcept {
    VoxelBits bits{};
    for (std::uint32_t& word : bits)
        word = ~0U;
    return bits;
}();

std::vector<std::uint32_t> Section::indicesWhere(const auto& matches) const
{
    std::vector<std::uint32_t> indices;
    for (std::uint32_t index = 0; index < looks_.size(); ++index)
        if (matches(looks_[index]))
            indices.push_back(index);
    return indices;
}

const VoxelBits* Section::bitsWhere(const auto& matches)
{
    const auto indices = indicesWhere(matches);
    if (indices.empty())
        return &noVoxels;
    if (indices.size() == looks_.size())
        return &allVoxels;
    const VoxelBits selected = chunk_.select(indices);
    if (selected == noVoxels)
        return &noVoxels;
    return selected == allVoxels ? &allVoxels : ownedBits_.emplace_back(std::make_unique<VoxelBits>(selected)).get();
}

Section::Section(Chunk chunk, const BlockLooks& looks) : chunk_(std::move(chunk)), models_(looks.models())
{
    looks_.reserve(chunk_.palette().size());
    for (const Block block : chunk_.palette())
        looks_.push_back(looks.drawn(block));
    sortByForm();
}

Section::Section(std::vector<BlockLook> looks, Chunk chunk) : chunk_(std::move(chunk)), looks_(std::move(looks))
{
    precondition(looks_.size() == chunk_.palette().size());
    sortByForm();
}

void Section::sortByForm()
{
    bits_.fill(&noVoxels);
    for (const Form form : {Form::Opaque, Form::Cutout, Form::Water, Form::Glass, Form::Plant, Form::Shaped}) {
        bits_[std::to_underlying(form)] = bitsWhere(
            [&](const BlockLook& look) { return form == Form::Water ? look.holdsWater() : look.form == form; });
        empty_ = empty_ && !has(form);
    }
    tintedBits_ = bitsWhere([](const BlockLook& look) { return look.tinted; });
    looseBits_ = bitsWhere([](const BlockLook& look) { return look.model != nullptr && !look.model->choices.empty(); });
    findEmitters();
}

const Section& Section::empty()
{
    static const Section section(Chunk(), {});
    return section;
}

void Section::findEmitters()
{
    unsigned levels = 0;
    for (const BlockLook& look : looks_)
        levels |= 1U << look.emission;
    for (levels &= ~1U; levels != 0; levels &= levels - 1) {
        const auto level = static_cast<std::uint8_t>(std::countr_zero(levels));
        const auto indices = indicesWhere([&](const BlockLook& look) { return look.emission == level; });
        if (const VoxelBits bits = chunk_.select(indices); bits != noVoxels)
            emitters_.push_back({level, bits});
    }
}

} // namespace terrane
