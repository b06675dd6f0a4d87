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
        forEachRow("SELECT name, before FROM step_documents UNION SELECT name, after FROM step_documents",
                   [&](const Database::Rows& row) {
                       if (row.text(0) == recipeDocument)
                           store_.recipe(row.integer(1));
                       else
                           store_.layers(row.integer(1));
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
    void checkState()
    {
        const Result<WorldState> state = attempt([&] { return store_.state(); });
        if (!state) {
            report(state.error());
            return;
        }
        forEachRow("SELECT DISTINCT layer FROM chunks", [&](const Database::Rows& row) {
            if (!std::ranges::contains(state->layers, row.integer(0), &Layer::id))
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
