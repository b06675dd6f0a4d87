#pragma once

#include "base/result.hpp"

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>

struct sqlite3;
struct sqlite3_stmt;

namespace terrane {

using Bytes = std::span<const std::byte>;

/// Wraps one SQLite connection, for one thread at a time. Failures throw Exception.
class Database {
public:
    enum class Access : std::uint8_t { Read, Write, Create };

    /// Steps through a query's result. Text and bytes stay valid until the next row.
    class Rows {
    public:
        Rows(const Rows&) = delete;
        Rows& operator=(const Rows&) = delete;
        ~Rows();

        bool next();
        std::int64_t integer(int column) const;
        int smallInteger(int column) const { return static_cast<int>(integer(column)); }
        std::optional<std::int64_t> optionalInteger(int column) const;
        bool holdsInteger(int column) const;
        bool holdsText(int column) const;
        std::string_view text(int column) const;
        Bytes bytes(int column) const;

    private:
        friend Database;

        template <class... Values>
        Rows(Database& database, sqlite3_stmt* statement, const Values&... values)
            : database_(database), statement_(statement)
        {
            if constexpr (sizeof...(values) > 0) {
                int parameter = 0;
                (bind(++parameter, values), ...);
            }
        }

        void bind(int parameter, std::optional<std::int64_t> value);
        void bind(int parameter, std::string_view value);
        void bind(int parameter, Bytes value);

        Database& database_;
        sqlite3_stmt* statement_;
    };

    /// Rolls back unless committed.
    class Transaction {
    public:
        /// A writer's transaction takes the write lock, unless it is only for reading.
        enum class Purpose : std::uint8_t { Any, Reading };

        explicit Transaction(Database& database, Purpose purpose = Purpose::Any);
        Transaction(const Transaction&) = delete;
        Transaction& operator=(const Transaction&) = delete;
        ~Transaction();

        void commit() { database_.runScript("COMMIT"); }

    private:
        Database& database_;
    };

    Database(const std::filesystem::path& file, Access access);

    bool isReadOnly() const { return access_ == Access::Read; }

    /// `sql` must be a literal, since prepared statements are cached by its address.
    Rows query(const char* sql, const auto&... values) { return Rows(*this, prepare(sql), values...); }
    void run(const char* sql, const auto&... values) { query(sql, values...).next(); }
    /// Returns the first column of the first row.
    std::optional<std::int64_t> integer(const char* sql, const auto&... values)
    {
        Rows rows = query(sql, values...);
        return rows.next() ? rows.optionalInteger(0) : std::nullopt;
    }
    void runScript(const char* sql);
    std::int64_t lastRowId() const;
    /// Switches to a write-ahead log; throws if the folder cannot hold one. Call it outside any transaction.
    void requireLog();
    /// Returns once every committed transaction would survive a power cut.
    void syncLog();
    /// Copies the database to a new file. `report` gets the fraction done, and may throw.
    void copyTo(const std::filesystem::path& file, const std::function<void(double)>& report);

    [[noreturn]] void throwDamaged(std::string_view detail) const;

private:
    struct Closer {
        void operator()(sqlite3* connection) const;
        void operator()(sqlite3_stmt* statement) const;
    };

    /// Returns SQLite's status. `options` is the query part of a URI.
    int connect(std::string_view options);
    sqlite3_stmt* prepare(const char* sql);
    void require(int status);
    [[noreturn]] void throwForStatus(int status) const;

    std::filesystem::path file_;
    Access access_;
    std::unique_ptr<sqlite3, Closer> connection_;
    std::map<const char*, std::unique_ptr<sqlite3_stmt, Closer>> statements_;
    bool inTransaction_ = false;
    /// After some failures, such as a full disk, SQLite rolls back by itself, and would commit each later statement.
    std::optional<Error> rolledBack_;
};

} // namespace terrane
