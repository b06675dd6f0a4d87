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

Result<ColumnEdits> WorldReader::editsIn(ColumnPos column)
{
    return read([&] {
        if (const BlobId current = store_.documentBlob(layersDocument); current != layersBlob_) {
            ranks_.clear();
            for (const Layer& layer : store_.layers(current))
                if (layer.visible)
                    ranks_.emplace(layer.id, ranks_.size());
            layersBlob_ = current;
        }

        std::map<std::pair<int, std::size_t>, BlobId> ordered;
        for (auto rows =
                 store_.database().query("SELECT y, layer, blob FROM chunks WHERE x = ? AND z = ?", column.x, column.z);
             rows.next();)
            if (const auto rank = ranks_.find(rows.integer(1)); rank != ranks_.end())
                ordered[{rows.smallInteger(0), rank->second}] = rows.integer(2);

        ColumnEdits result;
        for (const auto& [place, blob] : ordered) {
            result.edits.push_back({place.first, blob});
            if (!result.chunks.contains(blob))
                result.chunks.emplace(blob, store_.chunk(blob));
        }
        return result;
    });
}

} // namespace terrane
