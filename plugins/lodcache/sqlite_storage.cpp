#include "lodcache/frame.hpp"
#include "lodcache/storage.hpp"
#include "system/files.hpp"

#include <sqlite3.h>

#include <chrono>
#include <functional>
#include <mutex>
#include <thread>

namespace lodcache {
namespace {

namespace fs = std::filesystem;

// Use times have their own table, so that a hit does not rewrite its record. Nothing here is worth a disk sync.
constexpr const char* schema = R"(
PRAGMA trusted_schema = OFF; PRAGMA synchronous = OFF; PRAGMA auto_vacuum = FULL; PRAGMA journal_mode = WAL;
CREATE TABLE IF NOT EXISTS records (name TEXT PRIMARY KEY, data BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS uses (name TEXT PRIMARY KEY, time INTEGER NOT NULL) WITHOUT ROWID;
)";

std::string_view columnBytes(sqlite3_stmt* row, int column)
{
    const auto* data = static_cast<const char*>(sqlite3_column_blob(row, column));
    return {data, static_cast<std::size_t>(sqlite3_column_bytes(row, column))};
}

class SqliteStorage final : public Storage {
public:
    explicit SqliteStorage(const fs::path& folder) : file_(terrane::absolutePath(folder) / "cache.sqlite") {}

    std::optional<std::string> read(const std::string& name) override
    {
        std::optional<std::string> record;
        run({.sql = "SELECT data FROM records WHERE name = ?1", .name = name},
            [&](sqlite3_stmt* row) { record = columnBytes(row, 0).substr(0, maxRecordBytes); });
        return record;
    }

    void write(const std::string& name, std::string_view record) override
    {
        run({.sql = "INSERT OR REPLACE INTO records VALUES (?1, ?2)", .name = name, .data = record, .creates = true});
        touch(name);
    }

    void touch(const std::string& name) override
    {
        const std::string now = std::to_string(std::chrono::system_clock::now().time_since_epoch().count());
        run({.sql = "INSERT OR REPLACE INTO uses VALUES (?1, CAST(?2 AS INTEGER))",
             .name = name,
             .data = now,
             .optional = true});
    }

    void remove(const std::string& name) override
    {
        run({.sql = "DELETE FROM uses WHERE name = ?1", .name = name});
        run({.sql = "DELETE FROM records WHERE name = ?1", .name = name});
    }

    std::vector<Entry> list() override
    {
        std::vector<Entry> entries;
        run({.sql = "SELECT name, length(data), time FROM records LEFT JOIN uses USING (name)"},
            [&](sqlite3_stmt* row) {
                entries.push_back({std::string(columnBytes(row, 0)),
                                   static_cast<std::uint64_t>(sqlite3_column_int64(row, 1)),
                                   sqlite3_column_int64(row, 2)});
            });
        return entries;
    }

    /// Deletes the file, since deleting rows would need room for the log. Other processes keep it until they close it.
    void clear() override
    {
        const std::scoped_lock lock(mutex_);
        removeDatabase();
    }

private:
    void removeDatabase()
    {
        connection_.reset();
        for (const char* suffix : {"-wal", "-shm", ""})
            fs::remove(file_.string() + suffix);
    }

    struct Request {
        const char* sql;
        std::string_view name{}, data{};
        /// `creates` makes a missing database, and an `optional` request may fail silently.
        bool creates = false, optional = false;
    };

    void run(const Request& request, const std::function<void(sqlite3_stmt*)>& onRow = {})
    {
        const std::scoped_lock lock(mutex_);
        if (std::error_code error; !connection_ && !request.creates && !fs::exists(file_, error))
            return;
        int status = connection_ ? SQLITE_OK : connect();
        if (status == SQLITE_OK)
            status = execute(request, onRow);
        // Our SQL is fixed, so a plain error means that the tables are not ours.
        if (status == SQLITE_CORRUPT || status == SQLITE_NOTADB || status == SQLITE_ERROR) {
            removeDatabase();
            throw WasDamaged(sqlite3_errstr(status));
        }
        if (status != SQLITE_DONE && !request.optional)
            throw std::runtime_error(sqlite3_errstr(status));
    }

    int connect()
    {
        fs::create_directories(file_.parent_path());
        sqlite3* opened = nullptr;
        int status = sqlite3_open(file_.string().c_str(), &opened);
        connection_.reset(opened);
        if (status == SQLITE_OK) {
            sqlite3_busy_timeout(opened, 2000);
            // When two processes make the database at once, SQLite refuses one without waiting.
            for (int tries = 0;
                 (status = sqlite3_exec(opened, schema, nullptr, nullptr, nullptr)) == SQLITE_BUSY && tries < 3;
                 ++tries)
                std::this_thread::sleep_for(std::chrono::milliseconds(20));
        }
        if (status != SQLITE_OK)
            connection_.reset();
        return status;
    }

    int execute(const Request& request, const std::function<void(sqlite3_stmt*)>& onRow)
    {
        sqlite3_stmt* prepared = nullptr;
        int status = sqlite3_prepare_v2(connection_.get(), request.sql, -1, &prepared, nullptr);
        const std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)> statement(prepared, sqlite3_finalize);
        if (status != SQLITE_OK)
            return status;
        if (!request.name.empty())
            sqlite3_bind_text64(prepared, 1, request.name.data(), request.name.size(), SQLITE_STATIC, SQLITE_UTF8);
        if (!request.data.empty())
            sqlite3_bind_blob64(prepared, 2, request.data.data(), request.data.size(), SQLITE_STATIC);
        while ((status = sqlite3_step(prepared)) == SQLITE_ROW)
            onRow(prepared);
        return status;
    }

    fs::path file_;
    std::mutex mutex_;
    std::unique_ptr<sqlite3, decltype(&sqlite3_close)> connection_{nullptr, sqlite3_close};
};

} // namespace

std::unique_ptr<Storage> makeSqliteStorage(const fs::path& folder)
{
    return std::make_unique<SqliteStorage>(folder);
}

} // namespace lodcache
