#include "export/export.hpp"

#include "base/addresses.hpp"
#include "base/text.hpp"
#include "export/staging.hpp"
#include "export/writers.hpp"

namespace terrane {
namespace {

bool isWithin(const std::filesystem::path& inner, const std::filesystem::path& outer)
{
    const std::filesystem::path way =
        weakly_canonical(fullPath(inner)).lexically_relative(weakly_canonical(fullPath(outer)));
    return !way.empty() && *way.begin() != "..";
}

void protectSources(const ExportRequest& request, const std::filesystem::path& world, const Recipe& recipe)
{
    if (isWithin(world, request.target) || isWithin(request.target, world / Store::fileName))
        abortWith("that would replace the world itself; export somewhere else");
    if (const auto save = baseSaveOf(recipe);
        save && (isWithin(*save, request.target) || isWithin(request.target, *save)))
        abortWith("the world is based on the save in {}, which is never written; export somewhere else",
                  save->string());
}

Box boxToExport(const ExportRequest& request, const Generator& generator, const Landmarks& landmarks)
{
    const HeightRange height = generator.recipe().height;
    if (request.box) {
        orAbort(height.requireInside(*request.box));
        return *request.box;
    }
    if (!landmarks.exportArea && request.format->isFolder() && baseSaveOf(generator.recipe()))
        return height.bounds();
    const std::optional<Area> area = landmarks.exportArea.or_else([&] { return generator.bounds(); });
    if (!area)
        abortWith("the world is endless; give a box, or set its export area");
    return {{area->min.x, height.min, area->min.y}, {area->max.x, height.max, area->max.y}};
}

/// From north to south.
Box slabOf(Box box, Shard shard)
{
    const std::int64_t length = box.size().z;
    if (shard.count > length)
        abortWith("the box is {} m from north to south, which makes no {} shards", length, shard.count);
    box.max.z = box.min.z + static_cast<int>(length * (shard.index + 1) / shard.count) - 1;
    box.min.z += static_cast<int>(length * shard.index / shard.count);
    return box;
}

} // namespace

std::span<const ExportFormat* const> exportFormats()
{
    static constexpr auto formats = addressesOf(TERRANE_EXPORT_FORMATS);
    return formats;
}

Result<const ExportFormat*> exportFormatFor(std::string_view id, const std::filesystem::path& target)
{
    const std::string wanted = lowered(id.empty() ? target.extension().string() : id);
    for (const ExportFormat* format : exportFormats())
        if (!wanted.empty() && wanted == (id.empty() ? format->extension : format->id))
            return format;
    const std::string known = joined(exportFormats() | std::views::transform(&ExportFormat::id));
    if (id.empty())
        return failure("the name {} tells no format; give one of {}", target.filename().string(), known);
    return failure("there is no format {:?}; give one of {}", id, known);
}

std::optional<std::filesystem::path> baseSaveOf(const Recipe& recipe)
{
    const auto setting = recipe.settings.find("path");
    if (recipe.generator != "minecraft" || setting == recipe.settings.end() || toText(setting->second).empty())
        return std::nullopt;
    const std::filesystem::path path = fullPath(toText(setting->second));
    return is_regular_file(path) ? path.parent_path() : path;
}

Result<ExportReport> exportWorld(const std::filesystem::path& folder, const Generator& generator, WorldReader& reader,
                                 const ExportRequest& request, const JobControl& job)
{
    const auto run = [&] {
        protectSources(request, folder, generator.recipe());
        const Box box = boxToExport(request, generator, orAbort(reader.state()).landmarks);
        const Staging staging(request);
        ExportJob work(generator, reader, request, job);
        work.box = request.format->isFolder() ? box : slabOf(box, request.shard);
        work.file = staging.file();
        request.format->write(work);
        job.report(1);
        staging.commit();
        return ExportReport{work.box, work.warnings()};
    };
    return attempt(run).transform_error([&](const Error& error) {
        return Error{std::format("cannot export to {}: {}", request.target.string(), error.message)};
    });
}

} // namespace terrane
