#include "export/shard_set.hpp"

#include "export/save_replacement.hpp"
#include "formats/bytes.hpp"
#include "system/files.hpp"

#include <boost/json.hpp>

namespace terrane {
namespace {

namespace fs = std::filesystem;

fs::path pendingFolderOf(const fs::path& target)
{
    return target.parent_path() / std::format(".{}.shards", target.filename().string());
}

} // namespace

struct ShardSet::Manifest {
    std::string digest;
    std::set<int> done{};
    /// Holds each file's shard and size. Files are listed before they arrive, in case their shard is killed.
    std::map<std::string, std::pair<int, std::uintmax_t>> files{};

    static Manifest parse(std::string_view text)
    {
        boost::json::parse_options options;
        options.allow_invalid_utf8 = true; // as a file's name may be
        const boost::json::value root = boost::json::parse(text, {}, options);
        return {std::string(root.at("export").as_string()), value_to<decltype(done)>(root.at("done")),
                value_to<decltype(files)>(root.at("files"))};
    }

    void write(const fs::path& folder, const fs::path& scratch) const
    {
        writeFile(scratch, serialize(boost::json::object{{"export", digest},
                                                         {"done", boost::json::value_from(done)},
                                                         {"files", boost::json::value_from(files)}}));
        renameFile(scratch, folder / shardManifestName);
    }
};

ShardSet::ShardSet(fs::path target, const ExportRequest& request, std::uint64_t exportDigest)
    : target_(std::move(target)), request_(request), digest_(std::format("{:016x}", exportDigest))
{
    if (!fs::exists(target_))
        return;
    if (!fs::is_directory(target_))
        throwError(ErrorCode::Invalid, "it is a file, and a save is a folder");
    const FolderLock lock = FolderLock::take(target_);
    readManifest(chooseFolder());
}

fs::path ShardSet::chooseFolder() const
{
    if (fs::exists(target_ / shardManifestName) ||
        (fs::is_empty(target_) && !fs::exists(pendingFolderOf(target_) / shardManifestName)))
        return target_;
    requireReplaceableSave(target_, request_);
    return pendingFolderOf(target_);
}

ShardSet::Manifest ShardSet::readManifest(const fs::path& folder) const
{
    if (!fs::exists(folder) || fs::is_empty(folder))
        return {digest_};
    const std::string advice = std::format("delete {} and write every shard again", folder.string());
    const Result<Manifest> manifest = attempt([&] { return Manifest::parse(readWhole(folder / shardManifestName)); });
    if (!manifest || manifest->digest != digest_)
        throwError(
            ErrorCode::Invalid,
            "the shards that are there come from another world, an earlier state of this one, or other options; {}",
            advice);
    const auto refuse = [&](const fs::path& file) {
        throwError(ErrorCode::Invalid, "{} has changed since its first shards were written ({}); {}", folder.string(),
                   file.string(), advice);
    };
    for (const fs::path& file : filesBelow(folder))
        if (file != shardManifestName && !manifest->files.contains(file.generic_string()))
            refuse(file);
    for (const auto& [file, listed] : manifest->files)
        if (std::error_code missing;
            manifest->done.contains(listed.first) && fs::file_size(folder / file, missing) != listed.second)
            refuse(file);
    return *manifest;
}

int ShardSet::add(ExportJob& job) const
{
    fs::create_directory(target_);
    const FolderLock lock = FolderLock::take(target_);
    const fs::path folder = chooseFolder();
    Manifest manifest = readManifest(folder);
    fs::create_directory(folder);

    const std::vector<fs::path> files = filesBelow(job.file);
    for (const fs::path& file : files)
        manifest.files[file.generic_string()] = {shard_.index, fs::file_size(job.file / file)};
    manifest.done.erase(shard_.index);
    manifest.write(folder, job.scratchFile());
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(job.file))
        if (entry.is_directory())
            fs::create_directories(folder / entry.path().lexically_relative(job.file));
    for (const fs::path& file : files)
        renameFile(job.file / file, folder / file);
    manifest.done.insert(shard_.index);

    const int remaining = shard_.count - static_cast<int>(manifest.done.size());
    if (const auto join = request_.format->save->joinShards; join && remaining == 0)
        join(job, folder);
    if (remaining > 0) {
        manifest.write(folder, job.scratchFile());
        if (folder != target_)
            job.warn(
                std::format("the old save stays until all {} shards are written; {} to come", shard_.count, remaining));
    } else if (folder == target_) {
        removeAll(folder / shardManifestName);
    } else {
        removeAll(job.file);
        renameFile(folder, job.file);
        removeAll(job.file / shardManifestName);
        replaceSave(job, target_);
    }
    return remaining;
}

void ShardSet::abandon(const fs::path& target)
{
    if (const fs::path pending = pendingFolderOf(target); fs::exists(pending / shardManifestName))
        removeAll(pending);
}

} // namespace terrane
