#include "world/write_guard.hpp"

#include "base/text.hpp"
#include "formats/save_folder.hpp"
#include "system/file_names.hpp"
#include "system/files.hpp"
#include "world/store.hpp"
#include "world/world_files.hpp"

namespace terrane {
namespace {

namespace fs = std::filesystem;

void refuseOwnFilesOfWorlds(const fs::path& target)
{
    std::error_code error;
    const auto isWorld = [&](const fs::path& folder) { return fs::exists(folder / Store::fileName, error); };
    for (fs::path part = target; part.has_relative_path(); part = part.parent_path()) {
        const std::string name = lowered(part.filename().string());
        const fs::path above = part.parent_path();
        const bool isDatabase = name == Store::fileName || name.starts_with(std::string(Store::fileName) + '-');
        const bool isCopy = isAssetDigest(name) && above.filename() == AssetFolder::name;
        const bool isReserved = name == "lod_cache" || (name == AssetFolder::name && part == target);
        if (isDatabase || (isReserved && isWorld(above)) || (isCopy && isWorld(above.parent_path())))
            throwError(ErrorCode::Invalid, "{} belongs to a world; choose another place", part.string());
    }
}

void refuseStateOfSaves(const fs::path& file)
{
    for (fs::path save = file.parent_path(); save.has_relative_path(); save = save.parent_path())
        if (SaveFolder::roleOf(file.lexically_relative(save)) == SaveFolder::Role::State && SaveFolder::resembles(save))
            throwError(ErrorCode::Invalid, "it is a part of the Minecraft save in {}; choose another place",
                       save.string());
}

/// The extension counts as well as the content, since an interrupted run can leave any bytes in the file.
void requireSameKind(const fs::path& file, std::string_view extension, std::string_view signature,
                     std::string_view kind)
{
    const std::string start = readStart(file, signature.size());
    if (!start.empty() && start != signature && lowered(file.extension().string()) != extension)
        throwError(ErrorCode::AlreadyExists, "it exists, and is no {}; choose another name", kind);
}

} // namespace

WriteGuard::WriteGuard(const fs::path& world) : world_(world)
{
    // A world that cannot be read fails the command anyway, and the general rules still hold.
    std::ignore = attempt([&] {
        Store store = Store::open(world, Database::Access::Read);
        const Recipe recipe = store.recipe(store.documentBlob(recipeDocument));
        const FileLinks links = store.links();
        const WorldFiles files(world, links);
        std::set<fs::path> places = files.pathsOfOriginals(recipe.settings);
        for (const SavedSettings& saved : recipe.others | std::views::values)
            places.merge(files.pathsOfOriginals(saved.settings));
        // Earlier steps need whatever the world has no copy of.
        for (const auto& [path, link] : links)
            if (link.seen.empty())
                places.merge(files.pathsOfOriginals({{"", path}}));
        for (const fs::path& place : places)
            if (place.has_relative_path())
                protect(place);
    });
}

void WriteGuard::protect(const fs::path& source)
{
    if (!SaveFolder::resembles(source)) {
        sources_.insert(source);
        return;
    }
    const fs::path save = SaveFolder::sourceOf(fullPath(source));
    saves_.insert(save);
    // Servers often link a dimension or its regions to another disk.
    for (const fs::path& entry : listFolder(save).value_or(std::set<fs::path>()))
        if (isLink(entry))
            saves_.insert(entry);
    if (const Result<SaveFolder> opened = attempt([&] { return SaveFolder(save, {}); }))
        saves_.insert_range(opened->dimensions | std::views::values);
}

void WriteGuard::protect(const Generator& generator)
{
    for (const fs::path& watched : generator.declarations().watched | std::views::keys)
        sources_.insert(watched);
    if (!generator.plugin().file.empty())
        sources_.insert(generator.plugin().file);
    sources_.insert_range(generator.plugin().modules);
}

fs::path WriteGuard::allow(const fs::path& target, Output output) const
{
    if (target.empty())
        throwError(ErrorCode::Invalid, "it has no name");
    std::error_code error;
    const fs::file_status status = fs::status(target, error);
    if (fs::is_other(status) && output == Output::Trace) // A pipe or a terminal holds nothing to lose.
        return target;
    if (fs::is_other(status))
        throwError(ErrorCode::Invalid, "it is a device, a pipe or a socket");
    requireAllowedNames(target);
    const fs::path real = realPath(target);
    if (!isPresent(real.root_path()))
        throwError(ErrorCode::NotFound, "there is no drive {}", real.root_name().string());
    if (isLink(real)) // Windows cannot follow such a link.
        throwError(ErrorCode::Invalid, "it is a link that leads nowhere");

    if (!world_.empty() && (isWithin(world_, real) || isWithin(real, world_ / Store::fileName)))
        throwError(ErrorCode::Invalid, "that would replace the world itself; choose another place");
    refuseOwnFilesOfWorlds(real);
    for (const fs::path& save : saves_)
        if (isWithin(real, save) || isWithin(save, real))
            throwError(ErrorCode::Invalid,
                       "the world is based on the save in {}, which is never written; choose another place",
                       save.string());
    for (const fs::path& source : sources_)
        if (isWithin(source, real) || (fs::is_regular_file(status) && isWithin(real, source)))
            throwError(ErrorCode::Invalid,
                       "the world's land is made from {}, which is never written; choose another place",
                       source.string());

    if (!fs::exists(status) || output == Output::Folder)
        return real;
    if (fs::is_directory(status))
        throwError(ErrorCode::Invalid, "it is a folder");
    refuseStateOfSaves(real);
    if (output == Output::Picture)
        requireSameKind(real, ".png", "\x89PNG", "PNG picture");
    else if (output == Output::Trace)
        requireSameKind(real, ".json", R"({"traceEvents")", "trace");
    return real;
}

fs::path WriteGuard::require(const fs::path& target, Output output) const
{
    return valueOrThrow(attempt([&] { return allow(target, output); }).transform_error([&](const Error& error) {
        return Error{error.code, std::format("cannot write {}: {}", target.string(), error.message)};
    }));
}

} // namespace terrane
