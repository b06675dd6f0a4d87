#include "world/database.hpp"

#include "system/file_names.hpp"
#include "system/files.hpp"

#include <boost/url/encode.hpp>
#include <boost/url/rfc/unreserved_chars.hpp>
#include <sqlite3.h>

namespace terrane {

namespace {

constexpr std::string_view logAdvice = "cannot hold a write-ahead log, which keeps a world whole through a crash; "
                                       "use a folder on a local disk";

ErrorCode codeOfStatus(int status)
{
    switch (status) {
    case SQLITE_LOCKED:
    case SQLITE_PROTOCOL: return ErrorCode::Busy;
    case SQLITE_NOMEM:
    case SQLITE_TOOBIG: return ErrorCode::TooLarge;
    case SQLITE_CONSTRAINT:
    case SQLITE_MISMATCH: return ErrorCode::Damaged;
    default: return ErrorCode::Io;
    }
}

bool isDiskError(int status)
{
    return status == SQLITE_IOERR || status == SQLITE_FULL || status == SQLITE_CANTOPEN;
}

} // namespace

Database::Database(const std::filesystem::path& file, Access access) : file_(absolutePath(file)), access_(access)
{
    // With no log, SQLite needs no log index, but it skips creating one only for an immutable file.
    const auto readOnly = [&] {
        std::error_code missing;
        const std::uintmax_t logBytes = std::filesystem::file_size(file.string() + "-wal", missing);
        return missing || (logBytes == 0 && !std::filesystem::exists(file.string() + "-shm"))
                   ? "mode=ro&immutable=1"
                   : "mode=ro&readonly_shm=1";
    };
    int status = SQLITE_OK;
    // Readers open for writing where they may, so that the last to close folds the log back in and removes it.
    if (access == Access::Create)
        status = connect("mode=rwc");
    else if (isWritable(file) && isWritable(file.parent_path()))
        status = connect("mode=rw");
    else
        status = connect(std::filesystem::exists(file.string() + "-wal") ? "mode=ro" : readOnly());
    if (access == Access::Read && isDiskError(status)) { // A full disk has no room for the log's index.
        connection_.reset();
        status = connect(readOnly());
    }
    if (status == SQLITE_CANTOPEN && !meansDiskIsFull(sqlite3_system_errno(connection_.get())) &&
        access == Access::Write)
        throwError(ErrorCode::Io, "{} {}", file_.parent_path().string(), logAdvice);
    if (isDiskError(status)) // Damage is reported by the caller's first query.
        throwForStatus(status);
    // Sorting in memory needs no room in the temporary folder.
    runScript("PRAGMA trusted_schema = OFF; PRAGMA temp_store = MEMORY");
    if (access == Access::Read)
        runScript("PRAGMA query_only = ON");
}

int Database::connect(std::string_view options)
{
    // A drive's letter needs a slash before it too.
    const std::string path = portablePath(file_);
    const std::string uri = std::format("file://{}{}?{}", path.starts_with('/') ? "" : "/",
                                        boost::urls::encode(path, boost::urls::unreserved_chars + '/' + ':'), options);
    sqlite3* connection = nullptr;
    const int status =
        sqlite3_open_v2(uri.c_str(), &connection,
                        SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX, nullptr);
    connection_.reset(connection);
    require(status);
    sqlite3_busy_timeout(connection, 5000);
    return sqlite3_exec(connection, "PRAGMA user_version", nullptr, nullptr, nullptr); // The first read opens the log.
}

void Database::requireLog()
{
    // SQLite reports no error where it cannot switch, but answers with the mode that it keeps.
    if (Rows mode = query("PRAGMA journal_mode = WAL"); !mode.next() || mode.text(0) != "wal")
        throwError(ErrorCode::Io, "{} {}", file_.parent_path().string(), logAdvice);
}

void Database::syncLog()
{
    // A checkpoint syncs the log only if it has pages to move, and a reader's snapshot can hold them all back.
    sqlite3_file* log = nullptr;
    require(sqlite3_file_control(connection_.get(), "main", SQLITE_FCNTL_JOURNAL_POINTER, static_cast<void*>(&log)));
    if (log != nullptr && log->pMethods != nullptr && log->pMethods->xSync(log, SQLITE_SYNC_NORMAL) != SQLITE_OK)
        throwError(ErrorCode::Io, "cannot sync {}: {}", file_.string(), std::generic_category().message(errno));
}

void Database::Closer::operator()(sqlite3* connection) const
{
    sqlite3_close(connection);
}
void Database::Closer::operator()(sqlite3_stmt* statement) const
{
    sqlite3_finalize(statement);
}

void Database::throwDamaged(std::string_view detail) const
{
    throwError(ErrorCode::Damaged,
               "{} is damaged ({}); it was left as it is, and `terrane recover` copies what is readable to a new world",
               file_.string(), detail);
}

void Database::require(int status)
{
    if (status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE)
        return;
    const Result<> failed = attempt([&] { throwForStatus(status); });
    if (inTransaction_ && sqlite3_get_autocommit(connection_.get()) != 0)
        rolledBack_ = failed.error();
    valueOrThrow(failed);
}

void Database::throwForStatus(int status) const
{
    const std::string_view detail = sqlite3_errmsg(connection_.get());
    const int systemError = isDiskError(status) ? sqlite3_system_errno(connection_.get()) : 0;
    if (meansDiskIsFull(systemError))
        status = SQLITE_FULL;
    else if (const int exact = sqlite3_extended_errcode(connection_.get());
             exact == SQLITE_IOERR_SHMMAP || exact == SQLITE_IOERR_SHMLOCK)
        throwError(ErrorCode::Io, "{} {}", file_.parent_path().string(), logAdvice);
    switch (status) {
    case SQLITE_ERROR: // The SQL is fixed, so a table or a column is missing.
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB: throwDamaged(detail);
    case SQLITE_FULL: throwError(ErrorCode::Io, "the disk that holds {} is full; nothing was changed", file_.string());
    case SQLITE_BUSY:
        throwError(ErrorCode::Busy, "another program has locked {}; close it and try again", file_.string());
    case SQLITE_IOERR:
    case SQLITE_CANTOPEN:
        throwError(ErrorCode::Io, "cannot use {}: {} ({})", file_.string(), detail,
                   std::generic_category().message(systemError));
    default: throwError(codeOfStatus(status), "cannot use {}: {}", file_.string(), detail);
    }
}

sqlite3_stmt* Database::prepare(const char* sql)
{
    if (rolledBack_)
        throw Exception(*rolledBack_);
    auto& cached = statements_[sql];
    if (!cached) {
        sqlite3_stmt* statement = nullptr;
        require(sqlite3_prepare_v3(connection_.get(), sql, -1, SQLITE_PREPARE_PERSISTENT, &statement, nullptr));
        cached.reset(statement);
    }
    return cached.get();
}

void Database::runScript(const char* sql)
{
    require(sqlite3_exec(connection_.get(), sql, nullptr, nullptr, nullptr));
}
std::int64_t Database::lastRowId() const
{
    return sqlite3_last_insert_rowid(connection_.get());
}

void Database::copyTo(const std::filesystem::path& file, const std::function<void(double)>& report)
{
    constexpr int pagesAtOnce = 1024;
    Database copy(file, Access::Create);
    const std::unique_ptr<sqlite3_backup, decltype(&sqlite3_backup_finish)> backup(
        sqlite3_backup_init(copy.connection_.get(), "main", connection_.get(), "main"), sqlite3_backup_finish);
    if (!backup)
        copy.require(sqlite3_errcode(copy.connection_.get()));
    for (int status = SQLITE_OK; status != SQLITE_DONE;) {
        status = sqlite3_backup_step(backup.get(), pagesAtOnce);
        copy.require(status);
        report(1 - 1.0 * sqlite3_backup_remaining(backup.get()) / sqlite3_backup_pagecount(backup.get()));
    }
}

Database::Transaction::Transaction(Database& database, Purpose purpose) : database_(database)
{
    // SQLite waits for a lock only at a transaction's start, so a writer takes it there.
    database.runScript(database.access_ == Access::Read || purpose == Purpose::Reading ? "BEGIN" : "BEGIN IMMEDIATE");
    database.inTransaction_ = true;
}

Database::Transaction::~Transaction()
{
    if (sqlite3_get_autocommit(database_.connection_.get()) == 0)
        sqlite3_exec(database_.connection_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
    database_.inTransaction_ = false;
    database_.rolledBack_.reset();
}

Database::Rows::~Rows()
{
    sqlite3_reset(statement_);
}

bool Database::Rows::next()
{
    const int status = sqlite3_step(statement_);
    database_.require(status);
    return status == SQLITE_ROW;
}

std::int64_t Database::Rows::integer(int column) const
{
    return sqlite3_column_int64(statement_, column);
}

std::optional<std::int64_t> Database::Rows::optionalInteger(int column) const
{
    return sqlite3_column_type(statement_, column) == SQLITE_NULL ? std::nullopt : std::optional(integer(column));
}

bool Database::Rows::holdsInteger(int column) const
{
    return sqlite3_column_type(statement_, column) == SQLITE_INTEGER;
}

bool Database::Rows::holdsText(int column) const
{
    return sqlite3_column_type(statement_, column) == SQLITE_TEXT;
}

std::string_view Database::Rows::text(int column) const
{
    const Bytes value = bytes(column);
    return {reinterpret_cast<const char*>(value.data()), value.size()};
}

Bytes Database::Rows::bytes(int column) const
{
    const auto* data = static_cast<const std::byte*>(sqlite3_column_blob(statement_, column));
    return {data, static_cast<std::size_t>(sqlite3_column_bytes(statement_, column))};
}

void Database::Rows::bind(int parameter, std::optional<std::int64_t> value)
{
    database_.require(value ? sqlite3_bind_int64(statement_, parameter, *value)
                            : sqlite3_bind_null(statement_, parameter));
}

void Database::Rows::bind(int parameter, std::string_view value)
{
    database_.require(
        sqlite3_bind_text64(statement_, parameter, value.data(), value.size(), SQLITE_TRANSIENT, SQLITE_UTF8));
}

void Database::Rows::bind(int parameter, Bytes value)
{
    database_.require(sqlite3_bind_blob64(statement_, parameter, value.data(), value.size(), SQLITE_TRANSIENT));
}

} // namespace terrane
