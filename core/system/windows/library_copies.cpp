#include "system/windows/library_copies.hpp"

#include "base/text.hpp"
#include "system/conventions.hpp"
#include "system/files.hpp"
#include "system/windows/handle.hpp"

#include <random>

namespace terrane {
namespace {

std::filesystem::path folderOfAllCopies()
{
    return userFolders().temporary / "terrane-libraries";
}

bool hasEnded(DWORD processId)
{
    const Handle process(OpenProcess(SYNCHRONIZE, FALSE, processId));
    return process ? WaitForSingleObject(process.get(), 0) == WAIT_OBJECT_0 : GetLastError() == ERROR_INVALID_PARAMETER;
}

} // namespace

std::shared_ptr<const std::filesystem::path> newFolderForCopies()
{
    static const std::filesystem::path own = [] {
        for (const std::filesystem::path& other :
             listFolder(folderOfAllCopies()).value_or(std::set<std::filesystem::path>()))
            if (const auto id = parseNumber<std::uint32_t>(other.filename().string()); id && hasEnded(*id))
                removeLibraryCopiesOf(*id);
        return folderOfAllCopies() / std::to_string(GetCurrentProcessId());
    }();
    const std::filesystem::path folder = own / std::format("{:08x}", std::random_device()());
    if (std::error_code error; !create_directories(folder, error))
        throwError(ErrorCode::Io, "it cannot be copied to {}: {}", own.string(), error.message());
    return {new std::filesystem::path(folder), [](const std::filesystem::path* made) {
                std::error_code ignored;
                remove_all(*made, ignored);
                delete made;
            }};
}

void removeLibraryCopiesOf(std::uint32_t processId)
{
    // This does not wait for a file that is held, since a later process tries again.
    std::error_code ignored;
    remove_all(folderOfAllCopies() / std::to_string(processId), ignored);
}

} // namespace terrane
