#pragma once

#include "base/system.hpp"

namespace terrane {

/// A hidden folder beside an export's target, in which it is written. What a killed export left there is cleared away
/// by the next. Failures throw Exception.
class Staging {
public:
    /// Each shard of a save has its own.
    Staging(const std::filesystem::path& target, std::optional<int> shard);
    Staging(const Staging&) = delete;
    Staging& operator=(const Staging&) = delete;
    ~Staging();

    /// It does not exist yet. There is room for a file called "scratch" beside it.
    std::filesystem::path file() const { return folder_ / "result"; }

private:
    void clear() const;

    std::filesystem::path folder_;
    std::optional<FolderLock> lock_;
};

} // namespace terrane
