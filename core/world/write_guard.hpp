#pragma once

#include "generate/generator.hpp"

#include <filesystem>
#include <set>

namespace terrane {

/// Decides whether a path that a user named may be written. Every command and dialog checks with it first.
class WriteGuard {
public:
    enum class Output : std::uint8_t {
        /// A picture or a trace may replace only a file of its own kind.
        Picture,
        Trace,
        /// The caller decides whether an existing file or folder may be replaced.
        File,
        Folder,
    };

    /// Protects every world's own files, and the game's files in any save.
    WriteGuard() = default;
    /// Also protects the inputs of `world`, as far as it can be read.
    explicit WriteGuard(const std::filesystem::path& world);

    /// Protects a file, a folder's existing files, or a whole save.
    void protect(const std::filesystem::path& source);
    /// Protects the generator's plugin and the files that it reads.
    void protect(const Generator& generator);

    /// Returns the path to write, with links resolved. Throws a reason that does not name the target.
    std::filesystem::path allow(const std::filesystem::path& target, Output output) const;
    /// Works like `allow`, but the message names the target.
    std::filesystem::path require(const std::filesystem::path& target, Output output) const;

private:
    std::filesystem::path world_;
    std::set<std::filesystem::path> sources_, saves_;
};

} // namespace terrane
