#pragma once

#include "base/system.hpp"
#include "export/export.hpp"

namespace terrane {

/// A hidden folder beside an export's target, in which it is written. What a killed export left there is cleared away
/// by the next. Failures throw Abort.
class Staging {
public:
    /// Refuses a target that may not be replaced.
    explicit Staging(const ExportRequest& request);
    Staging(const Staging&) = delete;
    Staging& operator=(const Staging&) = delete;
    ~Staging();

    /// It does not exist yet. There is room for scratch files beside it.
    std::filesystem::path file() const { return folder_ / "result"; }
    void commit() const;

private:
    void refuseTarget() const;
    void mergeIntoTarget() const;

    std::filesystem::path target_, folder_;
    bool replaces_, isFolder_;
    /// The shards of a save all add their files to one folder.
    bool merges_;
    std::optional<FolderLock> lock_;
};

} // namespace terrane
