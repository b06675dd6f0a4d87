#include "world/recover.hpp"

#include "base/text.hpp"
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
        if (read)
            return *read;
        recovery_.losses.emplace_back("The new world's generator is void; choose another with `terrane set`");
        return {.generator = "void", .settings = {}, .height = {HeightRange::lowest, HeightRange::highest}};
    }

    void write(Action& action)
    {
        layers_ = newest(found_.documents[std::string(layersDocument)], "Lists of layers", &Store::layers)
                      .value_or(Layers{{1, "Edits"}});
        for (const auto& [name, versions] : found_.documents)
            if (name.starts_with(strokeDocuments))
                copyStroke(action, name, versions);
            else if (name.starts_with(pieceDocuments))
                copyPiece(action, versions);
        for (const auto& [key, versions] : found_.chunks)
            copyChunk(action, key, versions);
        action.setLayers(layers_);
    }

    Recovery finish() &&
    {
        for (const auto& [what, count] : tally_)
            recovery_.losses.push_back(std::format("{}: {}", what, count));
        if (!found_.listsAllChunks || !found_.listsAllDocuments)
            recovery_.losses.emplace_back(
                "The list of edits was damaged. The history filled its gaps, but older edits may be missing");
        return std::move(recovery_);
    }

    bool foundAnything() const { return foundAnything_; }

private:
    template <class Thing>
    std::optional<Thing> newest(const Salvage::Versions& versions, std::string_view what, Thing (Store::*read)(BlobId))
    {
        if (!versions.empty() && !versions.front())
            return std::nullopt; // it had been deleted
        for (const std::optional<BlobId>& blob : versions) {
            if (!blob)
                break;
            if (Result<Thing> thing = attempt([&] { return (found_.store.*read)(*blob); })) {
                if (blob != versions.front())
                    ++tally_[std::format("{} taken from an earlier step", what)];
                foundAnything_ = true;
                return *std::move(thing);
            }
        }
        ++tally_[std::format("{} lost", what)];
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

    void copyStroke(Action& action, std::string_view name, const Salvage::Versions& versions)
    {
        if (const auto stroke = newest(versions, "Landscape strokes", &Store::stroke)) {
            const LayerId layer = parseNumber<LayerId>(split(name, '/').at(1)).value_or(0);
            action.addStrokes(layerFor(layer, Layer::Kind::Landscape), {&*stroke, 1});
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
        // Rows have no checksum.
        if (!HeightRange{HeightRange::lowest, HeightRange::highest}.bounds().chunks().contains({x, y, z})) {
            ++tally_["Chunks lost"];
        } else if (const auto patch = newest(versions, "Chunks", &Store::patch)) {
            action.setChunkBlob(pieces_.contains(layer) ? layer : layerFor(layer, Layer::Kind::Voxels), {x, y, z},
                                action.save(*patch));
            ++recovery_.chunks;
        }
    }

    Salvage& found_;
    Recovery recovery_;
    Layers layers_;
    std::set<LayerId> pieces_;
    std::map<std::pair<LayerId, Layer::Kind>, LayerId> addedLayers_;
    std::map<std::string, int> tally_;
    bool foundAnything_ = false;
};

} // namespace

Result<Recovery> recoverWorld(const std::filesystem::path& damaged, const std::filesystem::path& target,
                              const std::filesystem::path& scratch)
{
    return attempt([&] {
        if (exists(target) && !(is_directory(target) && is_empty(target)))
            abortWith("{} is not empty; choose a new or empty folder for the world", target.string());
        Salvage found = Salvage::of(damaged, scratch);
        Rescuer rescuer(found);
        {
            World world = orAbort(World::create(scratch / "world", rescuer.recipe()));
            orAbort(world.perform("Recover", [&](Action& action) { rescuer.write(action); }));
            for (const auto& [name, text] : found.notes)
                orAbort(world.setNote(name, text));
            orAbort(world.flush());
        }
        if (!rescuer.foundAnything())
            abortWith("nothing in {} can be read; restore a backup", (damaged / Store::fileName).string());
        rename(scratch / "world", target);
        return std::move(rescuer).finish();
    });
}

} // namespace terrane
