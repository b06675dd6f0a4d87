#include "export/schematic_source.hpp"

#include <ranges>

namespace terrane {

SchematicSource::SchematicSource(ExportJob& job) : job_(job), converter_(job, MinecraftConverter::Use::Schematic)
{
    std::mutex mutex;
    int needed = 0;
    int newestStored = 0;
    forEachColumnIn(job.box, job.control.stage(0, 2), [&](std::size_t, ColumnPos position) {
        const Slice slice = job.slice(position);
        const MinecraftConverter::Versions needs = converter_.versionsNeeded(slice, job.box);
        const std::scoped_lock lock(mutex);
        needed = std::max(needed, needs.blocks);
        newestStored = std::max({newestStored, needs.blockEntities, needs.entities});
        for (const Patch& patch : slice.patches) {
            newestStored = std::max(newestStored, patch.dataVersion);
            for (const Block block : patch.blocks.palette())
                numbers_[{block, patch.dataVersion}];
        }
    });
    // Imported content keeps its file's data version if it can, since the game converts it best.
    dataVersion_ = std::max(newestStored == 0 ? dataVersions::current : newestStored, dataVersions::java113);
    if (std::ranges::any_of(numbers_ | std::views::keys, [this](std::pair<Block, int> key) {
            return key.second != dataVersion_ && converter_.versionOf(key.first, key.second) > dataVersion_;
        }))
        dataVersion_ = needed;
    if (job.request.release)
        dataVersion_ = job.release.dataVersion;
    job.release = job.request.release.value_or(Release::of(std::max({dataVersion_, needed, dataVersions::current})));

    const auto stateOf = [this](std::pair<Block, int> key) {
        return &converter_.convertBlock(key.first, key.second, dataVersion_).state;
    };
    std::map<std::string, std::pair<const StateText*, std::uint32_t>> states;
    for (const auto& key : numbers_ | std::views::keys)
        states.try_emplace(stateOf(key)->text(), stateOf(key), 0);
    palette_ = {stateOf({})};
    for (auto& [state, number] : states | std::views::values)
        if (*state != *palette_.front()) {
            number = static_cast<std::uint32_t>(palette_.size());
            palette_.push_back(state);
        }
    for (auto& [key, number] : numbers_)
        number = states.at(stateOf(key)->text()).second;
}

void SchematicSource::forEachStrip(const std::function<void(const Strip&, int, const JobControl&)>& visit)
{
    const int strips = Strip::countIn(job_.box);
    for (int row = 0; row < strips; ++row) {
        const JobControl control = job_.control.stage(1, 2).stage(row, strips);
        Strip strip(job_, row, control.stage(0, 2));
        strip.assignNumbers([this](Block block, int from) {
            const auto found = numbers_.find({block, from});
            if (found == numbers_.end())
                throwError(ErrorCode::Io, "its land changed while it was being exported; try again");
            return found->second;
        });
        for (const Slice& slice : strip.slices()) {
            converter_.warnAboutBlocks(slice, job_.box, dataVersion_);
            blockEntities.append_range(converter_.blockEntitiesIn(slice, job_.box, dataVersion_) |
                                       std::views::as_rvalue);
            slice.forEachAttachment([&](glm::ivec3 voxel, const Attachment& attachment) {
                if (attachment.kind == Attachment::Kind::Entity)
                    if (auto entity = converter_.entityFor(attachment, voxel, dataVersion_))
                        entities.push_back(*std::move(entity));
            });
        }
        visit(strip, row, control.stage(1, 2));
    }
}

} // namespace terrane
