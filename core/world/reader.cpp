#include "world/reader.hpp"

#include <algorithm>

namespace terrane {

WorldReader::WorldReader(Store store, View view) : store_(std::move(store))
{
    if (view == View::Snapshot)
        snapshot_.emplace(store_.database());
    store_.state(); // a transaction starts at its first read
}

Result<std::shared_ptr<WorldReader>> WorldReader::open(const std::filesystem::path& folder, View view)
{
    return attempt([&] {
        return std::shared_ptr<WorldReader>(new WorldReader(Store::open(folder, Database::Access::Read), view));
    });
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

Result<WorldState> WorldReader::state()
{
    return read([&] { return store_.state(); });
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

Result<Patch> WorldReader::patch(LayerId layer, ChunkPos at)
{
    return read([&] {
        const std::optional<BlobId> blob = store_.chunkBlob(layer, at);
        return blob ? store_.patch(*blob) : Patch();
    });
}

WorldReader::EditList WorldReader::list(ColumnPos first, ColumnPos last, const Draft& draft)
{
    if (const BlobId current = store_.documentBlob(layersDocument); current != layersBlob_) {
        ranks_.clear();
        for (const Layer& layer : store_.layers(current))
            if (layer.visible)
                ranks_.emplace(layer.id, ranks_.size());
        layersBlob_ = current;
    }

    // One x at a time, so that the index serves both ranges.
    std::map<std::tuple<ColumnPos, int, std::size_t>, BlobId> ordered;
    Database& database = store_.database();
    const auto nextX = [&](std::int64_t from) {
        return database.integer("SELECT min(x) FROM chunks WHERE x >= ?", from);
    };
    for (auto x = nextX(first.x); x && *x <= last.x; x = nextX(*x + 1))
        for (auto rows = database.query("SELECT x, z, y, layer, blob FROM chunks WHERE x = ? AND z BETWEEN ? AND ?", x,
                                        first.z, last.z);
             rows.next();)
            if (const auto rank = ranks_.find(rows.integer(3)); rank != ranks_.end())
                ordered[{{rows.smallInteger(0), rows.smallInteger(1)}, rows.smallInteger(2), rank->second}] =
                    rows.integer(4);

    for (const auto& [place, content] : draft.from(first, last))
        if (const auto rank = ranks_.find(place.layer);
            rank != ranks_.end() && place.column.z >= first.z && place.column.z <= last.z)
            ordered[{place.column, place.chunkY, rank->second}] = content.blob;

    EditList result;
    for (const auto& [place, blob] : ordered)
        result[std::get<0>(place)].push_back({std::get<1>(place), blob});
    return result;
}

Result<WorldReader::EditList> WorldReader::listEdits(ColumnPos first, ColumnPos last, const Draft& draft)
{
    return read([&] { return list(first, last, draft); });
}

Result<ColumnEdits> WorldReader::editsIn(ColumnPos column, const Draft& draft)
{
    return read([&] {
        ColumnEdits result{list(column, column, draft)[column], {}};
        for (const auto& [place, content] : draft.from(column, column))
            result.patches.emplace(content.blob, *content.patch);
        for (const ChunkEdit& edit : result.edits)
            if (!result.patches.contains(edit.blob))
                result.patches.emplace(edit.blob, store_.patch(edit.blob));
        return result;
    });
}

} // namespace terrane
