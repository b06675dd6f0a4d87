#include "world/asset_files.hpp"

#include "formats/states.hpp"

namespace terrane {

Object objectOf(const Clip& clip)
{
    std::vector<Object::Voxel> voxels;
    std::vector<Attachment> attachments;
    forEachIn(clip.box.chunks(), [&](ChunkPos at) {
        const Patch& patch = clip.patches[clip.indexOf(at)];
        std::vector<Block> palette;
        for (const Block block : patch.blocks.palette()) {
            const bool isEmpty = block == Block::unwritten() || block.isAir();
            palette.push_back(isEmpty ? Block() : block);
            if (!isEmpty && patch.dataVersion != 0)
                palette.back() =
                    Block::parse(convertState(block.state(), patch.dataVersion, dataVersions::current)).value_or(block);
        }
        forEachVoxel(patch.occupied(), [&](glm::ivec3 local) {
            const Block block = palette[patch.blocks.indexAt(pillarAt(local.x, local.z), local.y)];
            if (block != Block() && clip.box.contains(at * chunkSide + local))
                voxels.push_back({at * chunkSide + local, block});
        });
        if (voxels.size() > std::size_t{Object::maxSide} * Object::maxSide * Object::maxHeight)
            throwError(ErrorCode::TooLarge, "an object may be {} wide and {} high", Object::maxSide, Object::maxHeight);
        for (const Attachment& attachment : patch.attachments)
            attachments.emplace_back(attachment).voxel += at * chunkSide;
    });
    return {std::move(voxels), std::move(attachments)};
}

std::shared_ptr<const AssetFile> AssetFiles::open(const Asset& asset)
{
    const auto checkedPath = [folder = folder_, asset] {
        folder.require(asset);
        return folder.pathOf(asset);
    };
    std::weak_ptr<const AssetFile>& known = opened_[asset];
    last_ = known.lock();
    if (!last_)
        known = last_ = std::make_shared<const AssetFile>(
            [=] { return Image::read(checkedPath(), asset.name); },
            [=] {
                const std::string bytes = readWhole(checkedPath());
                return objectOf(valueOrThrow(Clip::decode(std::as_bytes(std::span(bytes)))));
            });
    return last_;
}

} // namespace terrane
