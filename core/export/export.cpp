#include "export/export.hpp"

#include "base/text.hpp"
#include "edit/provenance.hpp"
#include "export/save_replacement.hpp"
#include "export/shard_set.hpp"
#include "export/staging.hpp"
#include "export/writers.hpp"
#include "formats/save_folder.hpp"
#include "generate/plugin_abi.hpp"
#include "world/write_guard.hpp"

namespace terrane {
namespace {

/// Hashes all that determines a save's files, to detect shards that would not fit together.
std::uint64_t digestOfExport(const Generator& generator, WorldReader& reader, const ExportRequest& request,
                             const Box& box)
{
    const glm::ivec2 spawn = valueOrThrow(reader.state()).landmarks.spawn.value_or(glm::ivec2(worldReach + 1));
    const std::string text =
        std::format("{} {} {} {} {} {} {} {} {} {} {} {} {} {}", valueOrThrow(reader.contentDigest()),
                    generator.buildDigest(), Provenance::of(generator).text(), box.min.x, box.min.y, box.min.z,
                    box.max.x, box.max.y, box.max.z, spawn.x, spawn.y, request.shard.count,
                    request.outside ? std::to_underlying(*request.outside) : -1, request.hasBorder) +
        std::format(
            " {} {} {} {} {} {}", request.format->id, request.nodeRules, request.release.value_or(Release()).name,
            request.gameMode ? std::to_underlying(*request.gameMode) : -1, request.box.has_value(), request.name);
    std::uint64_t saveDigest = 0;
    if (const auto save = generator.baseSave().transform(
            [&](const BaseSave& base) { return SaveFolder(base.source, generator.plugin().cacheFolder).folder; }))
        for (const auto& entry : std::filesystem::recursive_directory_iterator(
                 *save, std::filesystem::directory_options::follow_directory_symlink))
            if (entry.is_regular_file())
                saveDigest += digestOf(entry.path().lexically_relative(*save).generic_string(), stampOf(entry));
    return digestOf(text, saveDigest);
}

/// Only the release that the game's land is from continues it, and only beside whole chunks.
ExportRequest withDefaultsOfLand(ExportRequest request, const Generator& generator)
{
    if (const std::optional<Release> game = releaseOfGameLand(generator); game && request.format->isMinecraftSave()) {
        request.release = request.release.value_or(*game);
        request.outside = request.outside.value_or(ExportRequest::Outside::Vanilla);
    }
    return request;
}

Box boxToExport(const ExportRequest& request, const Generator& generator, const Landmarks& landmarks)
{
    const HeightRange height = generator.recipe().height;
    if (request.box) {
        valueOrThrow(height.requireInside(*request.box));
        return *request.box;
    }
    if (!landmarks.exportArea && request.format->isMinecraftSave() && generator.baseSave())
        return height.bounds();
    const std::optional<Area> area = landmarks.exportArea.or_else([&] { return generator.bounds(); });
    if (!area)
        throwError(ErrorCode::Invalid, "the world is endless; give a box, or set its export area");
    return {{area->min.x, height.min, area->min.y}, {area->max.x, height.max, area->max.y}};
}

/// Returns a shard's part of a box. Shards run from north to south.
Box slabOf(Box box, Shard shard)
{
    const std::int64_t length = box.size().z;
    if (shard.count > length)
        throwError(ErrorCode::Invalid, "the box is {} m from north to south, which makes no {} shards", length,
                   shard.count);
    box.max.z = box.min.z + static_cast<int>(length * (shard.index + 1) / shard.count) - 1;
    box.min.z += static_cast<int>(length * shard.index / shard.count);
    return box;
}

/// A file does not record its shard, so only its name can show that it is not another shard's.
void requireNumberInName(const std::filesystem::path& file, Shard shard)
{
    std::string digits = file.stem().string();
    std::ranges::replace_if(digits, [](char each) { return each < '0' || each > '9'; }, ' ');
    if (!std::ranges::contains(split(digits, ' '), shard.index + 1,
                               [](std::string_view number) { return parseNumber<int>(number); }))
        throwError(ErrorCode::Invalid,
                   "it exists, and may hold another shard; each needs a file of its own, with its number in the name");
}

void installFile(const std::filesystem::path& file, const std::filesystem::path& target, const ExportRequest& request)
{
    if (exists(target) && request.shard.count > 1) // Another shard may have finished meanwhile.
        requireNumberInName(request.target, request.shard);
    syncToDisk(file);
    if (is_directory(target))
        throwError(ErrorCode::Invalid, "{} appeared meanwhile, and was left as it is", target.string());
    valueOrThrow(moveIntoPlace(file, target, request.replaces));
}

} // namespace

std::span<const ExportFormat* const> exportFormats()
{
    return allExportFormats;
}

Result<const ExportFormat*> exportFormatFor(std::string_view id, const std::filesystem::path& target)
{
    const std::string wanted = lowered(id.empty() ? target.extension().string() : id);
    for (const ExportFormat* format : exportFormats())
        if (!wanted.empty() && wanted == (id.empty() ? format->extension : format->id))
            return format;
    const std::string known = joined(exportFormats() | std::views::transform(&ExportFormat::id));
    if (id.empty())
        return failure(ErrorCode::Unsupported, "the name {} tells no format; give one of {}",
                       target.filename().string(), known);
    return failure(ErrorCode::Unsupported, "there is no format {:?}; give one of {}", id, known);
}

std::optional<Release> releaseOfGameLand(const Generator& generator)
{
    return generator.gameSetup() ? generator.declarations().gameVersion.transform(Release::of) : std::nullopt;
}

Result<ExportReport> exportWorld(const Generator& generator, WorldReader& reader, const ExportRequest& asked,
                                 const JobControl& job)
{
    precondition(asked.format != nullptr);
    const ExportRequest request = withDefaultsOfLand(asked, generator);
    const auto run = [&] {
        constexpr std::size_t maxNameLength = 256;
        if (request.name.size() > maxNameLength)
            throwError(ErrorCode::TooLarge, "its name is longer than the limit of {} bytes", maxNameLength);
        if (!request.nodeRules.empty() && !request.format->isLuantiWorld())
            throwError(ErrorCode::Invalid, "only a Luanti world takes a mapping of nodes");
        const bool isSave = request.format->isFolder();
        WriteGuard guard(reader.folder());
        guard.protect(generator);
        const std::filesystem::path target =
            guard.allow(request.target, isSave ? WriteGuard::Output::Folder : WriteGuard::Output::File);
        const Box box = boxToExport(request, generator, valueOrThrow(reader.state()).landmarks);

        // Check the target now, so that a refusal does not come after all the work.
        std::optional<ShardSet> shards;
        if (isSave && request.shard.count > 1)
            shards.emplace(target, request, digestOfExport(generator, reader, request, box));
        else if (isSave)
            requireReplaceableSave(target, request);
        else if (exists(target) && request.shard.count > 1)
            requireNumberInName(request.target, request.shard);
        if (!isSave && exists(target) && !request.replaces)
            throwError(ErrorCode::AlreadyExists, "it already exists");

        const Staging staging(target, shards ? std::optional(request.shard.index) : std::nullopt);
        ExportJob work(generator, reader, request, job);
        work.box = isSave ? box : slabOf(box, request.shard);
        work.file = staging.file();
        if (const std::optional<ProvenanceChange> change = changeOfProvenance(reader, generator))
            work.warn(change->message);
        request.format->write(work);
        job.report(1);

        int remainingShards = 0;
        if (shards) {
            remainingShards = shards->add(work);
        } else if (isSave) {
            replaceSave(work, target);
            ShardSet::abandon(target);
        } else {
            installFile(work.file, target, request);
        }
        return ExportReport{work.box, work.warnings(), remainingShards,
                            request.format->hasRelease ? std::optional(work.release) : std::nullopt};
    };
    return attempt(run).transform_error([&](const Error& error) {
        return Error{error.code, std::format("cannot export to {}: {}", request.target.string(), error.message)};
    });
}

} // namespace terrane
