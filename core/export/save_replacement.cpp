#include "export/save_replacement.hpp"

#include "formats/save_folder.hpp"
#include "system/files.hpp"

namespace terrane {
namespace {

namespace fs = std::filesystem;

bool isPlainFile(const fs::path& path)
{
    return fs::is_regular_file(fs::symlink_status(path));
}

/// Returns the files that replacing must not delete.
std::vector<fs::path> filesToKeep(const fs::path& target, const ExportRequest& request)
{
    const SaveType& type = *request.format->save;
    if (!fs::exists(target))
        return {};
    if (!fs::is_directory(target))
        throwError(ErrorCode::Invalid, "it is a file, and a save is a folder");
    if (fs::is_empty(target))
        return {};

    std::vector<fs::path> kept = filesBelow(target);
    std::erase_if(kept, [&](const fs::path& file) {
        return file == shardManifestName ||
               (type.roleOf(file) == SaveFolder::Role::State && isPlainFile(target / file));
    });
    // A name alone does not make a save: documents can lie beside a stray level.dat or a folder called region.
    const SaveType::Content content = type.contentOf(target);
    if (content != SaveType::Content::WholeSave && !kept.empty())
        throwError(ErrorCode::Invalid,
                   "it is a folder with other things in it, such as {}, and no {} save; name a new folder",
                   kept.front().string(), type.game);
    if (content == SaveType::Content::Nothing && !fs::exists(target / shardManifestName))
        throwError(ErrorCode::Invalid, "it is a folder with other things in it, and no {} save; name a new folder",
                   type.game);
    if (const auto world = std::ranges::find(kept, Store::fileName, &fs::path::filename); world != kept.end())
        throwError(ErrorCode::Invalid, "it holds the Terrane world {}; move that out first",
                   (target / *world).parent_path().string());
    if (!request.replaces)
        throwError(ErrorCode::AlreadyExists, "it already exists");
    if (type.isOpenInGame(target))
        throwError(ErrorCode::Busy, "{} has it open; close it there first", type.game);
    return kept;
}

bool haveEqualContent(const fs::path& one, const fs::path& other)
{
    std::ifstream first(one, std::ios::binary);
    std::ifstream second(other, std::ios::binary);
    using Reader = std::istreambuf_iterator<char>;
    return fs::is_regular_file(one) && fs::is_regular_file(other) && first && second &&
           std::equal(Reader(first), Reader(), Reader(second), Reader());
}

/// Hard-links a file into the new save, so that the old save stays whole until the two are exchanged.
void carryOver(const fs::path& file, const fs::path& from, ExportJob& job)
{
    const bool isAccessory = job.request.format->save->roleOf(file) == SaveFolder::Role::Accessory;
    if (fs::exists(fs::symlink_status(job.file / file))) {
        if (!isAccessory && !haveEqualContent(from / file, job.file / file))
            throwError(ErrorCode::Invalid, "that would replace {}, which is no file of the game's; move it away first",
                       file.string());
        return;
    }
    fs::create_directories((job.file / file).parent_path());
    std::error_code unsupported;
    if (isLink(from / file))
        copyLink(from / file, job.file / file);
    else
        fs::create_hard_link(from / file, job.file / file, unsupported);
    if (unsupported)
        fs::copy_file(from / file, job.file / file);
    job.warn("files that the export does not write are kept from the old save", file.string());
}

} // namespace

std::vector<fs::path> filesBelow(const fs::path& folder)
{
    std::vector<fs::path> files;
    for (fs::recursive_directory_iterator entry(folder), end; entry != end; ++entry)
        if (isLink(entry->path()) || !entry->is_directory()) {
            files.push_back(entry->path().lexically_relative(folder));
            entry.disable_recursion_pending();
        }
    std::ranges::sort(files);
    return files;
}

bool holdsWorlds(const fs::path& folder)
{
    const fs::path name = fullPath(folder).filename();
    return (name == "saves" || name == "worlds") && isPresent(folder) && !isPresent(folder / "level.dat") &&
           !isPresent(folder / "world.mt");
}

void requireReplaceableSave(const fs::path& target, const ExportRequest& request)
{
    if (holdsWorlds(target))
        throwError(ErrorCode::Invalid, "each world needs a folder of its own in there, such as {}",
                   (target / "map").string());
    filesToKeep(target, request);
}

void replaceSave(ExportJob& job, const fs::path& target)
{
    // Without this sync, a power cut could lose both the old save and the new.
    if (fs::exists(target) && !fs::is_empty(target))
        for (const fs::path& file : filesBelow(job.file))
            syncToDisk(job.file / file);
    for (const fs::path& file : filesToKeep(target, job.request))
        carryOver(file, target, job);
    valueOrThrow(moveIntoPlace(job.file, target, true));
}

} // namespace terrane
