#pragma once

// Windows loads a library only from a file, which then can be neither overwritten nor removed. So each process loads
// copies, from a temporary folder of its own.

#include <cstdint>
#include <filesystem>
#include <memory>

namespace terrane {

/// Makes a folder in this process's, which is removed with the result. The first call also removes the folders of
/// processes that have ended. Throws if it cannot be made.
std::shared_ptr<const std::filesystem::path> newFolderForCopies();
/// Removes what it can of an ended process's folder.
void removeLibraryCopiesOf(std::uint32_t processId);

} // namespace terrane
