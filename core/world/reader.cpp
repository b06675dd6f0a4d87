#include "world/reader.hpp"

#include "base/text.hpp"
#include "system/files.hpp"
#include "world/checksums.hpp"

#include <algorithm>
#include <ranges>

namespace terrane {
namespace {

std::shared_ptr<const Patch> asPlaced(std::shared_ptr<const Patch> stored, const ChunkEdit& edit, HeightRange height,
                                      const BlockMasks& masks)
{
    const int bottom = edit.chunkY * chunkSide;
    VoxelBits inside;
    inside.fill(bitRange(std::max(height.min - bottom, 0), std::min(height.max - bottom, chunkSide - 1)));
    if (edit.rise == 0 && edit.mask == 0 && inside.front() == ~0U)
        return stored;
    masks.restrict(inside, edit.mask);
    return std::make_shared<const Patch>(stored->lifted(edit.rise).only(inside));
}

} // namespace

WorldReader::WorldReader(const std::filesystem::path& folder, View view)
    : folder_(folder), store_(Store::open(folder, Database::Access::Read))
{
    snapshot_.emplace(store_.database());
    store_.verify();
    store_.state();
    if (view == View::Live)
        snapshot_.reset();
}

Result<std::shared_ptr<WorldReader>> WorldReader::open(const std::filesystem::path& folder, View view)
{
    return attempt([&] { return std::shared_ptr<WorldReader>(new WorldReader(folder, view)); });
}

auto WorldReader::read(const auto& steps)
{
    return attempt([&] {
        const std::scoped_lock lock(mutex_);
        std::optional<Database::Transaction> consistent;
        if (!snapshot_)
            consistent.emplace(store_.database());
        return steps();
    });
}

void WorldReader::forEachChunk(ColumnPos first, ColumnPos last,
                               const std::function<void(ChunkOwner, ChunkPos, BlobId)>& visit)
{
    if (uncommitted_ == nullptr) {
        store_.forEachChunk(first, last, visit);
        return;
    }
    const auto& changed = uncommitted_->chunks;
    store_.forEachChunk(first, last, [&](ChunkOwner owner, ChunkPos at, BlobId blob) {
        if (!changed.contains({{at.x, at.z}, at.y, owner}))
            visit(owner, at, blob);
    });
    for (const auto& [place, blob] : std::ranges::subrange(changed.lower_bound({first, HeightRange::lowest, 0}),
                                                           changed.lower_bound({last, HeightRange::highest, 0})))
        if (blob && place.column.z >= first.z && place.column.z <= last.z)
            visit(place.owner, place.chunk(), *blob);
}

std::string WorldReader::bytesOf(BlobId blob)
{
    return uncommitted_ != nullptr && uncommitted_->blobs.contains(blob) ? uncommitted_->blobs.at(blob)
                                                                         : store_.blob(blob);
}

void WorldReader::rankLayers(const Layers& layers)
{
    ranks_.clear();
    for (const Layer& layer : layers)
        if (layer.visible)
            ranks_.emplace(layer.id, ranks_.size());
}

std::map<ColumnPos, std::uint64_t> WorldReader::columnSums()
{
    return valueOrThrow(read([&] {
        Database& database = store_.database();
        std::map<ColumnPos, std::uint64_t> sums;
        for (const auto& [key, sum] :
             store_.format() < 2 ? checksums::computeAll(database) : checksums::loadAll(database))
            if (key.kind == checksums::Kind::Column && sum != 0)
                sums.emplace_hint(sums.end(), ColumnPos{static_cast<int>(key.a), static_cast<int>(key.b)}, sum);
        return sums;
    }));
}

Result<std::shared_ptr<WorldReader>> WorldReader::advance(std::vector<ColumnPos>& edited)
{
    return attempt([&] {
        const auto next = valueOrThrow(open(folder_, View::Snapshot));
        std::vector<std::pair<ColumnPos, std::uint64_t>> differences;
        std::ranges::set_symmetric_difference(columnSums(), next->columnSums(), std::back_inserter(differences));
        edited.assign_range(differences | std::views::keys);
        edited.erase(std::ranges::unique(edited).begin(), edited.end());
        const std::scoped_lock lock(mutex_);
        next->landscapeLoader_ = landscapeLoader_;
        next->landscapeLoader_.fixedBlocks().forget(edited);
        return next;
    });
}

Result<std::int64_t> WorldReader::dataVersion()
{
    return read([&] { return store_.database().integer("PRAGMA data_version").value_or(0); });
}

Result<WorldState> WorldReader::state()
{
    return read([&] { return store_.state(); });
}

Result<std::optional<std::string>> WorldReader::note(std::string_view name)
{
    return read([&] { return store_.note(name); });
}

Result<std::chrono::sys_time<std::chrono::milliseconds>> WorldReader::modified()
{
    using std::chrono::milliseconds;
    return read([&] {
        if (const auto noted = parseNumber<std::int64_t>(store_.note("modified").value_or("")))
            return std::chrono::sys_time(milliseconds(*noted));
        return std::chrono::floor<milliseconds>(std::chrono::file_clock::to_sys(modifiedAt(folder_ / Store::fileName)));
    });
}

Result<std::uint64_t> WorldReader::contentDigest()
{
    return read([&] { return store_.contentDigest(); });
}

Result<std::set<Asset>> WorldReader::assets()
{
    return read([&] { return store_.assets(); });
}

Result<> WorldReader::copyTo(const std::filesystem::path& file, const std::function<void(double)>& report)
{
    return read([&] { store_.database().copyTo(file, report); });
}

Result<std::vector<WorldReader::Step>> WorldReader::steps()
{
    return read([&] {
        std::vector<Step> result;
        for (auto rows = store_.database().query("SELECT id, label FROM steps ORDER BY id"); rows.next();)
            result.push_back({rows.integer(0), std::string(rows.text(1))});
        return result;
    });
}

Result<Patch> WorldReader::patch(ChunkOwner owner, ChunkPos at)
{
    return attempt([&] {
        std::optional<BlobId> blob;
        const std::string encoded = valueOrThrow(read([&] {
            forEachChunk({at.x, at.z}, {at.x, at.z}, [&](ChunkOwner other, ChunkPos place, BlobId stored) {
                if (other == owner && place == at)
                    blob = stored;
            });
            return blob ? bytesOf(*blob) : "";
        }));
        return blob ? store_.decode(*blob, encoded) : Patch();
    });
}

Result<std::shared_ptr<const Landscape>> WorldReader::landscape()
{
    return read([&] {
        if (!snapshot_)
            landscapeLoader_.fixedBlocks().forgetAll();
        return landscapeLoader_.load(store_);
    });
}

Result<std::vector<std::pair<FeatureId, Feature>>> WorldReader::features()
{
    return read([&] {
        std::vector<std::pair<FeatureId, Feature>> all;
        for (const Layer& layer : store_.layers(store_.documentBlob(layersDocument)))
            for (const auto& [name, blob] : store_.documents(featureDocumentsOf(layer.id)))
                all.emplace_back(featureIdOf(name), store_.feature(blob));
        return all;
    });
}

Result<std::vector<Piece>> WorldReader::pieces()
{
    return read([&] { return store_.pieces(); });
}

WorldReader::Stored WorldReader::list(ColumnPos first, ColumnPos last, const Pieces& pieces, const Draft& draft,
                                      std::optional<LayerId> only)
{
    if (uncommitted_ != nullptr) {
        rankLayers(uncommitted_->layers);
    } else if (const BlobId current = store_.documentBlob(layersDocument); current != layersBlob_) {
        rankLayers(store_.layers(current));
        layersBlob_ = current;
    }

    Stored stored;
    const auto add = [&](const Draft::Place& place, BlobId blob) {
        const Piece* piece = pieces.find(place.owner);
        const LayerId layer = piece ? piece->layer : place.owner.key();
        if (const auto rank = ranks_.find(layer); rank != ranks_.end() && only.value_or(layer) == layer)
            stored.insert_or_assign(
                stored.end(), // Most rows come in order.
                {place.column, rank->second, layer, piece ? piece->id : PieceId(), place.chunkY, place.owner}, blob);
    };
    forEachChunk(first, last,
                 [&](ChunkOwner owner, ChunkPos at, BlobId blob) { add({{at.x, at.z}, at.y, owner}, blob); });
    for (const auto& [place, content] : draft.between(first, last))
        if (place.column.z >= first.z && place.column.z <= last.z)
            add(place, content.blob);
    return stored;
}

WorldReader::EditList WorldReader::place(const Stored& stored, const Generator& generator, BlockMasks& masks)
{
    const HeightRange height = generator.recipe().height;
    std::map<PieceId, int> rises{{PieceId(), 0}};
    EditList result;
    for (const auto& entry : stored) {
        const Stored::key_type& order = entry.first;
        const auto [rise, isNew] = rises.emplace(order.piece, 0);
        if (isNew)
            rise->second = generator.riseOf(*generator.landscape().pieces()->find(order.piece));
        forEachLiftedChunk(order.chunkY, rise->second, [&](int chunkY, int within) {
            if (chunkY >= height.firstChunk() && chunkY <= chunkOf(height.max))
                result.try_emplace(result.end(), order.column)
                    ->second.push_back(
                        {chunkY, entry.second, within, order.owner, masks.digestAt(order.column, order.layer)});
        });
    }
    for (auto& [column, edits] : result)
        std::ranges::stable_sort(edits, {}, &ChunkEdit::chunkY);
    return result;
}

Result<std::set<ColumnPos>> WorldReader::editedColumns(ColumnPos first, ColumnPos last)
{
    return read([&] {
        std::set<ColumnPos> columns;
        forEachChunk(first, last,
                     [&](ChunkOwner, ChunkPos at, BlobId) { columns.insert(columns.end(), {at.x, at.z}); });
        return columns;
    });
}

Result<WorldReader::EditList> WorldReader::listEdits(ColumnPos first, ColumnPos last, const Generator& generator,
                                                     const Draft& draft)
{
    return attempt([&] {
        BlockMasks masks(generator);
        return place(valueOrThrow(read([&] { return list(first, last, *generator.landscape().pieces(), draft, {}); })),
                     generator, masks);
    });
}

Result<ColumnEdits> WorldReader::editsIn(ColumnPos column, const Generator& generator, const Draft& draft,
                                         std::optional<LayerId> only)
{
    return attempt([&] {
        std::map<BlobId, std::shared_ptr<const Patch>> patches;
        for (const auto& [place, content] : draft.between(column, column))
            patches.emplace(content.blob, content.patch);
        std::map<BlobId, std::string> encoded;
        const Stored stored = valueOrThrow(read([&] {
            Stored listed = list(column, column, *generator.landscape().pieces(), draft, only);
            for (const BlobId blob : listed | std::views::values)
                if (!patches.contains(blob) && !encoded.contains(blob))
                    encoded.emplace(blob, bytesOf(blob));
            return listed;
        }));
        // Decoding is the slow part, so it runs outside the lock that the workers share.
        for (const auto& [blob, bytes] : encoded)
            patches.emplace(blob, std::make_shared<const Patch>(store_.decode(blob, bytes)));
        BlockMasks masks = only ? BlockMasks() : BlockMasks(generator);
        ColumnEdits result{place(stored, generator, masks)[column], {}};
        for (const ChunkEdit& edit : result.edits)
            result.patches.emplace(edit, asPlaced(patches.at(edit.blob), edit, generator.recipe().height, masks));
        return result;
    });
}

std::shared_ptr<const Generator> withCurrentLandscape(const Generator& generator, WorldReader& reader)
{
    return generator.withLandscape(valueOrThrow(reader.landscape()));
}

} // namespace terrane
