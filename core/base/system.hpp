#pragma once

// Every direct call to the operating system is behind this header.

#include "base/result.hpp"

#include <cstddef>
#include <filesystem>
#include <optional>
#include <span>
#include <utility>

namespace terrane {

/// An exclusive claim on a folder among all processes. It ends with its owner, however that dies.
class FolderLock {
public:
    /// Nothing if another holds it.
    static Result<std::optional<FolderLock>> tryToTake(const std::filesystem::path& folder);

    FolderLock(FolderLock&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
    FolderLock& operator=(FolderLock&&) = delete;
    ~FolderLock();

private:
    explicit FolderLock(int descriptor) : descriptor_(descriptor) {}

    int descriptor_;
};

/// False for anything marked read-only, even to the superuser.
bool isWritable(const std::filesystem::path& path);
/// The system's loader crashes on a library that is cut short, instead of refusing it.
Result<> requireWholeLibrary(std::span<const std::byte> file);
bool errorStreamIsTerminal();
std::filesystem::path executableFolder();
std::size_t residentBytes();
std::size_t peakResidentBytes();

} // namespace terrane
