#include "world/check.hpp"

#include "world/store.hpp"

#include <algorithm>
#include <set>

namespace terrane {
namespace {

class Checker {
public:
    explicit Checker(Store& store) : store_(store) {}

    std::vector<std::string> run() &&
    {
        const Database::Transaction snapshot(store_.database());
        forEachRow("PRAGMA integrity_check(20)", [&](const Database::Rows& row) {
            if (std::string finding(row.text(0)); finding != "ok") {
                std::ranges::replace(finding, '\n', ' ');
                store_.database().abortAsDamaged(finding);
            }
        });
        forEachRow("SELECT DISTINCT \"table\", parent FROM pragma_foreign_key_check", [&](const Database::Rows& row) {
            store_.database().abortAsDamaged(std::format("{} refers to {} that are missing", row.text(0), row.text(1)));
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
        forEachRow(R"(SELECT id FROM blobs LEFT JOIN (SELECT blob, count(*) AS found FROM (
                          SELECT blob FROM chunks UNION ALL SELECT blob FROM documents UNION ALL
                          SELECT iif(undone, after, before) FROM step_blobs JOIN steps ON step = steps.id) GROUP BY blob)
                      ON blob = id WHERE uses != ifnull(found, 0) LIMIT 1)",
                   [&](const Database::Rows& row) {
                       store_.database().abortAsDamaged(std::format("record {} miscounts its uses", row.integer(0)));
                   });
        checkState();
        return std::move(problems_);
    }

private:
    void readDocument(std::string_view name, BlobId blob)
    {
        if (name == recipeDocument)
            store_.recipe(blob);
        else if (name.starts_with(strokeDocuments))
            store_.stroke(blob);
        else if (name.starts_with(pieceDocuments))
            store_.piece(blob);
        else
            store_.layers(blob);
    }

    /// Gives the ids that chunks may have.
    std::set<LayerId> checkOwners(const Layers& layers)
    {
        std::set<LayerId> owners;
        std::int64_t strokes = 0;
        for (const Layer& layer : layers)
            if (layer.holdsVoxels())
                owners.insert(layer.id);
            else
                strokes += store_.countDocuments(strokeDocumentsOf(layer.id));
        if (strokes != store_.countDocuments(strokeDocuments))
            store_.database().abortAsDamaged("it has strokes in a layer that is not listed");
        for (const Piece& piece : store_.pieces()) {
            if (!owners.contains(piece.layer))
                store_.database().abortAsDamaged("it has an anchored piece in a layer that is not listed");
            owners.insert(piece.id);
        }
        return owners;
    }

    void checkState()
    {
        std::set<LayerId> owners;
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
            if (!owners.contains(row.integer(0)))
                store_.database().abortAsDamaged(
                    std::format("it has voxels in layer {}, which is not listed", row.integer(0)));
        });
        forEachRow("SELECT count(*) FROM steps", [&](const Database::Rows& row) {
            if (row.integer(0) != state->history.undoSteps + state->history.redoSteps)
                store_.database().abortAsDamaged("its history has gaps");
        });
    }

    void forEachRow(const char* sql, const auto& check)
    {
        const Result<> scan = attempt([&] {
            for (auto rows = store_.database().query(sql); problems_.size() < mostProblems && rows.next();)
                if (const Result<> result = attempt([&] { check(rows); }); !result)
                    report(result.error());
        });
        if (!scan)
            report(scan.error());
    }

    void report(const Error& error)
    {
        if (!std::ranges::contains(problems_, error.message))
            problems_.push_back(error.message);
    }

    static constexpr std::size_t mostProblems = 100;

    Store& store_;
    std::vector<std::string> problems_;
};

} // namespace

std::vector<std::string> checkWorld(const std::filesystem::path& folder)
{
    const auto problems = attempt([&] {
        Store store = Store::open(folder, Database::Access::Read);
        return Checker(store).run();
    });
    return problems ? *problems : std::vector{problems.error().message};
}

} // namespace terrane
