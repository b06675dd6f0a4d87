#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <stdexcept>
#include <vector>

namespace lodcache {

/// Stores records by name, shared with other threads and processes. Failures throw. Reading creates nothing.
class Storage {
public:
    /// The storage itself was damaged, and has been emptied.
    struct WasDamaged : std::runtime_error {
        using std::runtime_error::runtime_error;
    };

    struct Entry {
        std::string name;
        std::uint64_t bytes;
        /// Only the order of these times matters.
        std::int64_t lastUse;
    };

    virtual ~Storage() = default;

    /// Truncates an entry that is longer than any valid record.
    virtual std::optional<std::string> read(const std::string& name) = 0;
    /// Writes atomically.
    virtual void write(const std::string& name, std::string_view record) = 0;
    /// Marks the record as used now, if possible.
    virtual void touch(const std::string& name) = 0;
    virtual void remove(const std::string& name) = 0;
    virtual std::vector<Entry> list() = 0;
    /// Removes every record, and needs no free space for that.
    virtual void clear() = 0;
};

std::unique_ptr<Storage> makeFileStorage(const std::filesystem::path& folder);
std::unique_ptr<Storage> makeSqliteStorage(const std::filesystem::path& folder);

} // namespace lodcache
