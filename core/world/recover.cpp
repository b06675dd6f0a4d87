#include "world/recover.hpp"

#include "base/text.hpp"
#include "world/checksums.hpp"
#include "world/new_world_folder.hpp"
#include "world/salvage.hpp"
#include "world/world.hpp"

#include <ranges>

namespace terrane {
namespace {

class Rescuer {
public:
    explicit Rescuer(Salvage& found) : found_(found) {}

    Recipe recipe()
    {
        const auto read = newest(found_.documents[std::string(recipeDocument)], "Recipes", &Store::recipe);
        if (read && !tally_.empty())
            recovery_.losses.emplace_back("The generator's seed or settings are earlier ones, so the land may differ");
        if (read)
            return *read;
        recovery_.losses.emplace_back("The new world's generator is void; choose another with `terrane set`");
        return {.generator = "void", .settings = {}, .height = {HeightRange::lowest, HeightRange::highest}};
    }

    void write(Action& action, const JobControl& job)
    {
        double done = 0;
        const auto step = [&] {
            job.report(++done / static_cast<double>(found_.documents.size() + found_.chunks.size() + 1));
        };
        layers_ = newest(found_.documents[std::string(layersDocument)], "Lists of layers", &Store::layers)
                      .value_or(Layers{{1, "Edits"}});
        for (const auto& [name, versions] : found_.documents) {
            if (name.starts_with(strokeDocuments))
                readStroke(name, versions);
            else if (name.starts_with(pieceDocuments))
                copyPiece(action, versions);
            step();
        }
        // Each call counts the world's strokes, so a layer's go in together.
        for (const auto& [layer, strokes] : strokes_)
            action.addStrokes(layer, strokes);
        for (const auto& [key, versions] : found_.chunks) {
            copyChunk(action, key, versions);
            step();
        }
        action.setLayers(layers_);
    }

    /// Copies the assets that the new world's recipe needs, and its links. `target` is the folder that it will have.
    void copyFiles(World& world, const std::filesystem::path& damaged, const std::filesystem::path& target)
    {
        const Salvage::Versions& stored = found_.documents[std::string(linksDocument)];
        const auto read = attempt([&] { return parseLinks(found_.store.blob(stored.at(0).value_or(0))); });
        if (!read && !stored.empty())
            ++tally_["Lists of the world's outside files lost"];
        const FileLinks links = WorldFiles(damaged, read.value_or(FileLinks())).linksForCopyIn(target);
        std::set<Asset> assets = assetsIn(world.state().recipe);
        for (const FileLink& link : links | std::views::values)
            if (link.fallback)
                assets.insert(*link.fallback);
        for (const Asset& asset : assets) {
            std::vector sources{AssetFolder(damaged).pathOf(asset)};
            sources.append_range(links | std::views::values | std::views::transform(&FileLink::original));
            const auto source = std::ranges::find_if(sources, [&](const std::filesystem::path& file) {
                return attempt([&] { return assetOf(file).digest; }) == asset.digest;
            });
            if (source != sources.end())
                AssetFolder(world.folder()).keep(asset, *source);
            else
                recovery_.losses.push_back(std::format("The world's copy of {} is lost; choose it again", asset.name));
        }
        valueOrThrow(world.setLinks(links));
    }

    Recovery finish() &&
    {
        for (const auto& [what, count] : tally_)
            recovery_.losses.push_back(std::format(
                "{}: {}{}", what, count, places_.contains(what) ? ", such as at " + joined(places_[what], "; ") : ""));
        recovery_.losses.append_range(found_.doubts);
        recovery_.repairs = found_.repairedRows;
        return std::move(recovery_);
    }

    bool foundAnything() const { return foundAnything_; }

private:
    template <class Thing>
    std::optional<Thing> newest(const Salvage::Versions& versions, std::string_view what, Thing (Store::*read)(BlobId),
                                std::optional<ColumnPos> column = {})
    {
        const auto note = [&](std::string_view fate) {
            const std::string loss = std::format("{} {}", what, fate);
            ++tally_[loss];
            if (column && places_[loss].size() < maxNamedPlaces)
                places_[loss].insert(checksums::cornerOfColumn(column->x, column->z));
        };
        if (!versions.empty() && !versions.front())
            return std::nullopt; // it had been deleted
        for (const std::optional<BlobId>& blob : versions) {
            if (!blob)
                break;
            if (Result<Thing> thing = attempt([&] { return (found_.store.*read)(*blob); })) {
                if (blob != versions.front())
                    note("taken from an earlier step");
                foundAnything_ = true;
                return *std::move(thing);
            }
        }
        note("lost");
        return std::nullopt;
    }

    /// The same id if that layer is listed, and otherwise that of a new one.
    LayerId layerFor(LayerId id, Layer::Kind kind)
    {
        if (std::ranges::any_of(
                layers_, [&](const Layer& layer) { return layer.id == id && layer.kind == kind && !isAdded(id); }))
            return id;
        const auto [added, isNew] =
            addedLayers_.try_emplace({id, kind}, std::ranges::max(layers_, {}, &Layer::id).id + 1);
        if (isNew)
            layers_.push_back({added->second, std::format("Recovered {}", addedLayers_.size()), true, kind});
        return added->second;
    }

    bool isAdded(LayerId id) const { return std::ranges::contains(addedLayers_ | std::views::values, id); }

    void readStroke(std::string_view name, const Salvage::Versions& versions)
    {
        if (const auto stroke = newest(versions, "Landscape strokes", &Store::stroke)) {
            const LayerId layer = parseNumber<LayerId>(split(name, '/').at(1)).value_or(0);
            strokes_[layerFor(layer, Layer::Kind::Landscape)].push_back(*stroke);
            ++recovery_.strokes;
        }
    }

    void copyPiece(Action& action, const Salvage::Versions& versions)
    {
        if (auto piece = newest(versions, "Anchors", &Store::piece)) {
            piece->layer = layerFor(piece->layer, Layer::Kind::Voxels);
            action.setPiece(*piece);
            pieces_.insert(piece->id);
            ++recovery_.pieces;
        }
    }

    void copyChunk(Action& action, const Salvage::ChunkKey& key, const Salvage::Versions& versions)
    {
        const auto [layer, x, y, z] = key;
        // A row that nothing could confirm may be anywhere.
        if (!HeightRange{HeightRange::lowest, HeightRange::highest}.bounds().chunks().contains({x, y, z})) {
            ++tally_["Chunks lost"];
        } else if (const auto patch = newest(versions, "Chunks", &Store::patch, ColumnPos{x, z})) {
            action.setChunkBlob(pieces_.contains(layer) ? layer : layerFor(layer, Layer::Kind::Voxels), {x, y, z},
                                action.save(*patch));
            ++recovery_.chunks;
        }
    }

    static constexpr std::size_t maxNamedPlaces = 4;

    Salvage& found_;
    Recovery recovery_;
    Layers layers_;
    std::set<LayerId> pieces_;
    std::map<LayerId, std::vector<LandStroke>> strokes_;
    std::map<std::pair<LayerId, Layer::Kind>, LayerId> addedLayers_;
    std::map<std::string, int> tally_;
    std::map<std::string, std::set<std::string>> places_;
    bool foundAnything_ = false;
};

} // namespace

Result<Recovery> recoverWorld(const std::filesystem::path& damaged, const std::filesystem::path& target,
                              const JobControl& job)
{
    return attempt([&] {
        NewWorldFolder folder(target, WriteGuard(damaged));
        // The copy gets a folder of its own, which keeps its name apart from the new world's.
        const std::filesystem::path copy = folder.scratch() / "damaged";
        const std::filesystem::path built = folder.scratch() / "recovered";
        create_directory(copy);
        Salvage found = Salvage::of(damaged, copy, job.stage(0, 2));
        Rescuer rescuer(found);
        {
            World world = valueOrThrow(World::create(built, rescuer.recipe()));
            valueOrThrow(world.perform("Recover", [&](Action& action) { rescuer.write(action, job.stage(1, 2)); }));
            rescuer.copyFiles(world, damaged, target);
            for (const auto& [name, text] : found.notes)
                valueOrThrow(world.setNote(name, text));
            valueOrThrow(world.flush());
        }
        if (!rescuer.foundAnything())
            throwError("nothing in {} can be read; restore a backup", (damaged / Store::fileName).string());
        if (exists(built / (std::string(Store::fileName) + "-wal")))
            throwError("cannot finish writing {}; its disk may be full", target.string());
        folder.commit(built);
        return std::move(rescuer).finish();
    });
}

} // namespace terrane
