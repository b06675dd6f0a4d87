#pragma once

#include "generate/generator.hpp"

#include <filesystem>
#include <set>

namespace terrane {

/// Decides whether a path that a user named may be written. Every command and dialog asks it first.
class WriteGuard {
public:
    enum class Output : std::uint8_t {
        /// These two replace an earlier one of their kind without asking, and no other file.
        Picture,
        Trace,
        /// The caller decides whether something that is there may be replaced.
        File,
        Folder,
    };

    /// Protects the own files of every world, and the files that the game keeps in any save.
    WriteGuard() = default;
    /// Also protects what shapes one world, as far as that can be read.
    explicit WriteGuard(const std::filesystem::path& world);

    /// Protects a file, the files that are in a folder, or all of a save.
    void protect(const std::filesystem::path& source);
    /// Protects its plugin and all that it reads.
    void protect(const Generator& generator);

    /// Returns the place to write, with links followed. Aborts with the reason, which does not name the target.
    std::filesystem::path allow(const std::filesystem::path& target, Output output) const;
    /// Likewise, with a message that names it.
    std::filesystem::path require(const std::filesystem::path& target, Output output) const;

private:
    std::filesystem::path world_;
    std::set<std::filesystem::path> sources_, saves_;
};

} // namespace terrane
