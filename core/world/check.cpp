#include "world/check.hpp"

#include "world/assets.hpp"
#include "world/checksums.hpp"
#include "world/store.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

#include <algorithm>
#include <set>

namespace terrane {
namespace {

class Checker {
public:
    Checker(Store& store, const std::filesystem::path& folder) : store_(store), assets_(folder) {}

    std::vector<std::string> run() &&
    {
        const Database::Transaction snapshot(store_.database());
        forEachRow("PRAGMA integrity_check(20)", [&](const Database::Rows& row) {
            if (std::string finding(row.text(0)); finding != "ok") {
                std::ranges::replace(finding, '\n', ' ');
                store_.database().throwDamaged(finding);
            }
        });
        forEachRow("SELECT DISTINCT \"table\", parent FROM pragma_foreign_key_check", [&](const Database::Rows& row) {
            store_.database().throwDamaged(std::format("{} refers to {} that are missing", row.text(0), row.text(1)));
        });
        forEachRow("SELECT blob FROM chunks UNION SELECT before FROM step_chunks UNION SELECT after FROM step_chunks",
                   [&](const Database::Rows& row) {
                       if (const auto blob = row.optionalInteger(0))
                           store_.patch(*blob);
                   });
        forEachRow("SELECT name, blob FROM documents UNION SELECT name, before FROM step_documents "
                   "UNION SELECT name, after FROM step_documents",
                   [&](const Database::Rows& row) {
                       if (const auto blob = row.optionalInteger(1))
                           readDocument(row.text(0), *blob);
                   });
        tryTo([&] { checkSums(); });
        tryTo([&] { checkUses(); });
        checkState();
        // A recipe that cannot be read has been reported above.
        for (const Asset& asset : attempt([&] { return store_.assets(); }).value_or(std::set<Asset>()))
            tryTo([&] { assets_.require(asset); });
        return std::move(problems_);
    }

private:
    void checkSums()
    {
        if (store_.format() < 2) {
            store_.verify();
            return;
        }
        std::map<checksums::Key, std::uint64_t> differences = checksums::computeAll(store_.database());
        for (const auto& [key, sum] : checksums::loadAll(store_.database()))
            differences[key] -= sum;
        for (const auto& entry : differences)
            if (entry.second != 0 && problems_.size() < maxProblems)
                tryTo([&] { checksums::throwMismatch(store_.database(), entry.first); });
    }

    void checkUses()
    {
        Database& database = store_.database();
        boost::unordered_flat_map<BlobId, std::int64_t> uses;
        for (auto rows = database.query("SELECT blob FROM chunks UNION ALL SELECT blob FROM documents UNION ALL "
                                        "SELECT iif(undone, after, before) FROM step_blobs JOIN steps ON step = id");
             rows.next();)
            ++uses[rows.integer(0)];
        for (auto rows = database.query("SELECT id, uses FROM blobs"); rows.next();)
            if (uses[rows.integer(0)] != rows.integer(1))
                database.throwDamaged(std::format("record {} miscounts its uses", rows.integer(0)));
    }

    void readDocument(std::string_view name, BlobId blob)
    {
        if (name == recipeDocument)
            store_.recipe(blob);
        else if (name.starts_with(featureDocuments))
            store_.feature(blob);
        else if (name.starts_with(pieceDocuments))
            store_.piece(blob);
        else if (name != linksDocument) // `checkState` reads the links.
            store_.layers(blob);
    }

    /// Returns the ids of the layers and pieces that may own chunks.
    std::set<ChunkOwner> checkOwners(const Layers& layers)
    {
        std::set<ChunkOwner> owners;
        std::int64_t strokes = 0;
        for (const Layer& layer : layers) {
            if (layer.storesChunks())
                owners.insert(layer.id);
            strokes += store_.countDocuments(featureDocumentsOf(layer.id));
        }
        if (strokes != store_.countDocuments(featureDocuments))
            store_.database().throwDamaged("it has strokes in a layer that is not listed");
        for (const Piece& piece : store_.pieces()) {
            if (!owners.contains(piece.layer))
                store_.database().throwDamaged("it has an anchored piece in a layer that is not listed");
            owners.insert(piece.id);
        }
        return owners;
    }

    void checkState()
    {
        std::set<ChunkOwner> owners;
        const Result<WorldState> state = attempt([&] {
            WorldState read = store_.state();
            owners = checkOwners(read.layers);
            return read;
        });
        if (!state) {
            report(state.error());
            return;
        }
        forEachRow("SELECT DISTINCT layer FROM chunks", [&](const Database::Rows& row) {
            if (!owners.contains(ChunkOwner::fromKey(row.integer(0))))
                store_.database().throwDamaged(
                    std::format("it has voxels in layer {}, which is not listed", row.integer(0)));
        });
        forEachRow("SELECT count(*) FROM steps", [&](const Database::Rows& row) {
            if (row.integer(0) != state->history.undoSteps + state->history.redoSteps)
                store_.database().throwDamaged("its history has gaps");
        });
    }

    void forEachRow(const char* sql, const auto& check)
    {
        tryTo([&] {
            for (auto rows = store_.database().query(sql); problems_.size() < maxProblems && rows.next();)
                tryTo([&] { check(rows); });
        });
    }

    void tryTo(const std::function<void()>& check)
    {
        if (const Result<> result = attempt(check); !result)
            report(result.error());
    }

    void report(const Error& error)
    {
        if (!std::ranges::contains(problems_, error.message))
            problems_.push_back(error.message);
    }

    static constexpr std::size_t maxProblems = 100;

    Store& store_;
    AssetFolder assets_;
    std::vector<std::string> problems_;
};

} // namespace

std::vector<std::string> checkWorld(const std::filesystem::path& folder)
{
    const auto problems = attempt([&] {
        Store store = Store::open(folder, Database::Access::Read);
        return Checker(store, folder).run();
    });
    return problems ? *problems : std::vector{problems.error().message};
}

} // namespace terrane
