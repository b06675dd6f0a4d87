#pragma once

#include <filesystem>

namespace terrane {

/// Manages a world's copies of its data packs, which stand in for packs that are gone. They are outside the history,
/// since an author saves a pack many times a minute. Each goes by the path in its setting. Failures throw Exception.
class SparePacks {
public:
    explicit SparePacks(const std::filesystem::path& world);

    std::filesystem::path pathOf(const std::string& setting) const;
    /// Replaces the copy, unless the original has not changed since it was made.
    void keep(const std::string& setting, const std::filesystem::path& original) const;
    void copyTo(const std::filesystem::path& otherWorld) const;

private:
    std::filesystem::path folder_;
};

} // namespace terrane
