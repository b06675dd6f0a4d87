#include "world/recover.hpp"

#include "base/text.hpp"
#include "world/checksums.hpp"
#include "world/new_world_folder.hpp"
#include "world/salvage.hpp"
#include "world/spare_packs.hpp"
#include "world/world.hpp"

#include <ranges>

namespace terrane {
namespace {

class Recoverer {
public:
    explicit Recoverer(Salvage& found) : salvage_(found) {}

    Recipe recipe(const std::string& emptyGenerator)
    {
        const auto read = readNewest(salvage_.documents[std::string(recipeDocument)], "Recipes", &Store::recipe);
        if (read && !lossCounts_.empty())
            recovery_.losses.emplace_back("The generator's seed or settings are earlier ones, so the land may differ");
        if (read)
            return *read;
        recovery_.losses.push_back(
            std::format("The new world's generator is {}; choose another with `terrane set`", emptyGenerator));
        return {.generator = emptyGenerator, .settings = {}, .height = {HeightRange::lowest, HeightRange::highest}};
    }

    void write(Action& action, const JobControl& job)
    {
        double done = 0;
        const auto step = [&] {
            job.report(++done / static_cast<double>(salvage_.documents.size() + salvage_.chunks.size() + 1));
        };
        layers_ = readNewest(salvage_.documents[std::string(layersDocument)], "Lists of layers", &Store::layers)
                      .value_or(Layers{{1, "Edits"}});
        for (const auto& [name, versions] : salvage_.documents) {
            if (name.starts_with(featureDocuments))
                copyFeature(action, name, versions);
            else if (name.starts_with(pieceDocuments))
                copyPiece(action, versions);
            step();
        }
        for (const auto& [key, versions] : salvage_.chunks) {
            copyChunk(action, key, versions);
            step();
        }
        action.setLayers(layers_);
    }

    /// Copies the links and the assets that the new world needs. `target` is its final folder.
    void copyFiles(World& world, const std::filesystem::path& damaged, const std::filesystem::path& target)
    {
        const Salvage::Versions& stored = salvage_.documents[std::string(linksDocument)];
        const auto read = attempt(
            [&] { return stored.empty() ? FileLinks() : parseLinks(salvage_.store.blob(stored.front().value_or(0))); });
        if (!read)
            ++lossCounts_["Lists of the world's outside files lost"];
        const FileLinks links = WorldFiles(damaged, read.value_or(FileLinks())).linksForCopyIn(target);
        std::set<Asset> assets = valueOrThrow(world.reader().assets());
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
        if (!attempt([&] { SparePacks(damaged).copyTo(world.folder()); }))
            recovery_.losses.emplace_back("The world's copies of its data packs are lost");
        valueOrThrow(world.setLinks(links));
    }

    Recovery finish() &&
    {
        for (const auto& [what, count] : lossCounts_)
            recovery_.losses.push_back(std::format(
                "{}: {}{}", what, count, places_.contains(what) ? ", such as at " + joined(places_[what], "; ") : ""));
        recovery_.losses.append_range(salvage_.warnings);
        recovery_.repairs = salvage_.repairedRows;
        return std::move(recovery_);
    }

    bool foundAnything() const { return foundAnything_; }

private:
    template <class Value>
    std::optional<Value> readNewest(const Salvage::Versions& versions, std::string_view what,
                                    Value (Store::*read)(BlobId), std::optional<ColumnPos> column = {})
    {
        const auto note = [&](std::string_view outcome) {
            const std::string loss = std::format("{} {}", what, outcome);
            ++lossCounts_[loss];
            if (column && places_[loss].size() < maxNamedPlaces)
                places_[loss].insert(checksums::cornerOfColumn(column->x, column->z));
        };
        if (!versions.empty() && !versions.front())
            return std::nullopt; // It had been deleted.
        for (const std::optional<BlobId>& blob : versions) {
            if (!blob)
                break;
            Result<Value> value = attempt([&] { return (salvage_.store.*read)(*blob); });
            if (!value && value.error().code == ErrorCode::Unsupported)
                throw Exception(value.error()); // A newer Terrane can read it, so it must not be dropped.
            if (value) {
                if (blob != versions.front())
                    note("taken from an earlier step");
                foundAnything_ = true;
                return *std::move(value);
            }
        }
        note("lost");
        return std::nullopt;
    }

    /// Returns `id` if that layer is listed, and otherwise the id of a replacement layer.
    LayerId layerFor(LayerId id, const LayerKind* kind)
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

    void copyFeature(Action& action, std::string_view name, const Salvage::Versions& versions)
    {
        const std::optional<Feature> feature = readNewest(versions, "Landscape strokes", &Store::feature);
        if (!feature)
            return;
        const auto [layer, number] = featureIdOf(name);
        const auto listed = std::ranges::find(layers_, layer, &Layer::id);
        const LayerKind* kind = &landscapeLayers;
        if (const auto* course = std::get_if<Course>(&*feature))
            kind = &layerKindOf(*course->kind);
        else if (kindOf(*feature) == markBrush.id && listed != layers_.end())
            kind = listed->kind;
        action.setFeature({layerFor(layer, kind), number}, feature);
        ++recovery_.strokes;
    }

    void copyPiece(Action& action, const Salvage::Versions& versions)
    {
        if (auto piece = readNewest(versions, "Anchors", &Store::piece)) {
            piece->layer = layerFor(piece->layer, &voxelLayers);
            action.setPiece(*piece);
            pieces_.insert(piece->id);
            ++recovery_.pieces;
        }
    }

    void copyChunk(Action& action, const Salvage::ChunkKey& key, const Salvage::Versions& versions)
    {
        const auto [layer, x, y, z] = key;
        // An unconfirmed row may hold any position.
        if (!HeightRange{HeightRange::lowest, HeightRange::highest}.bounds().chunks().contains({x, y, z})) {
            ++lossCounts_["Chunks lost"];
        } else if (const auto patch = readNewest(versions, "Chunks", &Store::patch, ColumnPos{x, z})) {
            const ChunkOwner owner = ChunkOwner::fromKey(layer);
            action.setChunkBlob(pieces_.contains(owner) ? owner : layerFor(layer, &voxelLayers), {x, y, z},
                                action.save(*patch));
            ++recovery_.chunks;
        }
    }

    static constexpr std::size_t maxNamedPlaces = 4;

    Salvage& salvage_;
    Recovery recovery_;
    Layers layers_;
    std::set<ChunkOwner> pieces_;
    std::map<std::pair<LayerId, const LayerKind*>, LayerId> addedLayers_;
    std::map<std::string, int> lossCounts_;
    std::map<std::string, std::set<std::string>> places_;
    bool foundAnything_ = false;
};

} // namespace

Result<Recovery> recoverWorld(const std::filesystem::path& damaged, const std::filesystem::path& target,
                              const std::string& emptyGenerator, const JobControl& job)
{
    return attempt([&] {
        NewWorldFolder folder(target, WriteGuard(damaged));
        // The damaged copy and the new world have the same file name, so each gets a folder.
        const std::filesystem::path copy = folder.scratch() / "damaged";
        const std::filesystem::path built = folder.scratch() / "recovered";
        create_directory(copy);
        // The copy must be closed before it can be removed.
        Recovery recovery = [&] {
            Salvage found = Salvage::of(damaged, copy, job.stage(0, 2));
            Recoverer recoverer(found);
            {
                World world = valueOrThrow(World::create(built, recoverer.recipe(emptyGenerator)));
                valueOrThrow(
                    world.perform("Recover", [&](Action& action) { recoverer.write(action, job.stage(1, 2)); }));
                recoverer.copyFiles(world, damaged, target);
                for (const auto& [name, text] : found.notes)
                    valueOrThrow(world.setNote(name, text));
                valueOrThrow(world.flush());
            }
            if (!recoverer.foundAnything())
                throwError(ErrorCode::Damaged, "nothing in {} can be read; restore a backup",
                           (damaged / Store::fileName).string());
            return std::move(recoverer).finish();
        }();
        if (exists(built / (std::string(Store::fileName) + "-wal")))
            throwError(ErrorCode::Io, "cannot finish writing {}; its disk may be full", target.string());
        folder.commit(built);
        return recovery;
    });
}

} // namespace terrane
