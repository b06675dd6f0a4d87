#include "system/shared_library.hpp"

#include "base/text.hpp"
#include "system/file_names.hpp"
#include "system/files.hpp"
#include "system/records.hpp"
#include "system/windows/handle.hpp"
#include "system/windows/library_copies.hpp"

#include <fstream>
#include <sstream>

namespace terrane {
namespace {

/// Reads the headers of a PE file.
class Image {
public:
    explicit Image(std::string_view file)
        : file_(file),
          start_(static_cast<DWORD>(recordAt<IMAGE_DOS_HEADER>(file, 0).e_lfanew)),
          headers_(recordAt<IMAGE_NT_HEADERS64>(file, start_))
    {
    }

    std::uint64_t base() const { return headers_.OptionalHeader.ImageBase; }

    void requireWholeLibrary() const
    {
        if (!file_.starts_with("MZ") || headers_.Signature != IMAGE_NT_SIGNATURE ||
            headers_.FileHeader.Machine != IMAGE_FILE_MACHINE_AMD64 ||
            (headers_.FileHeader.Characteristics & IMAGE_FILE_DLL) == 0)
            throwError(ErrorCode::Unsupported, "it is not a 64-bit shared library for Windows");
        // Any symbols come last, and then their names, which begin with their size.
        const std::size_t names = headers_.FileHeader.PointerToSymbolTable +
                                  std::size_t{headers_.FileHeader.NumberOfSymbols} * IMAGE_SIZEOF_SYMBOL;
        bool isWhole = names == 0 || names + recordAt<DWORD>(file_, names) <= file_.size();
        for (WORD index = 0; index < headers_.FileHeader.NumberOfSections; ++index) {
            const IMAGE_SECTION_HEADER section = sectionAt(index);
            isWhole = isWhole && section.Characteristics != 0 &&
                      std::size_t{section.PointerToRawData} + section.SizeOfRawData <= file_.size();
        }
        if (!isWhole)
            throwError(ErrorCode::Damaged, "it is cut short; build or copy it again");
    }

    /// Returns the names of the libraries that it links.
    std::vector<std::string> imports() const
    {
        std::vector<std::string> names;
        const std::string_view table =
            from(headers_.OptionalHeader.DataDirectory[IMAGE_DIRECTORY_ENTRY_IMPORT].VirtualAddress);
        while (const DWORD name =
                   recordAt<IMAGE_IMPORT_DESCRIPTOR>(table, names.size() * sizeof(IMAGE_IMPORT_DESCRIPTOR)).Name)
            names.emplace_back(from(name).substr(0, from(name).find('\0')));
        return names;
    }

private:
    IMAGE_SECTION_HEADER sectionAt(WORD index) const
    {
        return recordAt<IMAGE_SECTION_HEADER>(file_, start_ + offsetof(IMAGE_NT_HEADERS64, OptionalHeader) +
                                                         headers_.FileHeader.SizeOfOptionalHeader +
                                                         index * sizeof(IMAGE_SECTION_HEADER));
    }

    /// Returns the file from the byte that is loaded at an address.
    std::string_view from(DWORD address) const
    {
        for (WORD index = 0; index < headers_.FileHeader.NumberOfSections; ++index)
            if (const IMAGE_SECTION_HEADER section = sectionAt(index);
                address - section.VirtualAddress < section.SizeOfRawData)
                return file_.substr(
                    std::min(std::size_t{section.PointerToRawData} + (address - section.VirtualAddress), file_.size()));
        return {};
    }

    std::string_view file_;
    std::size_t start_;
    IMAGE_NT_HEADERS64 headers_;
};

void writeCopy(const std::filesystem::path& file, std::string_view bytes)
{
    if (!(std::ofstream(file, std::ios::binary) << bytes << std::flush))
        throwError(ErrorCode::Io, "it cannot be copied to {}: {}", file.parent_path().string(),
                   std::generic_category().message(errno));
}

bool isOfSystem(const std::string& library)
{
    const HMODULE found = LoadLibraryExW(widened(library).c_str(), nullptr, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
    return found != nullptr && FreeLibrary(found) != FALSE;
}

} // namespace

struct SharedLibrary::State {
    /// A copy that another library still uses stays, until the process's whole folder is removed.
    std::shared_ptr<const std::filesystem::path> copies;
    std::set<std::filesystem::path> beside;
    std::vector<std::string> elsewhere;
    HMODULE module = nullptr;

    /// Copies the libraries in `folder` that a file links, directly or not.
    void copyImports(const Image& image, const std::filesystem::path& folder, const std::filesystem::path& target)
    {
        for (std::vector pending = image.imports(); !pending.empty();) {
            const std::string name = std::move(pending.back());
            pending.pop_back();
            if (std::error_code error; !isPortableName(name) || !is_regular_file(folder / name, error)) {
                elsewhere.push_back(name);
            } else if (beside.insert(folder / name).second) {
                waitWhileHeld(folder / name, std::ios::in);
                std::ostringstream bytes;
                bytes << std::ifstream(folder / name, std::ios::binary).rdbuf();
                writeCopy(target / name, bytes.view());
                pending.append_range(Image(bytes.view()).imports());
            }
        }
    }
};

SharedLibrary::SharedLibrary(
    std::string_view name, std::string_view bytes,
    std::filesystem::path folder) // NOLINT(performance-unnecessary-value-param): Linux's keeps it.
    : state_(std::make_unique<State>())
{
    const Image image(bytes);
    image.requireWholeLibrary();
    const auto& copies = state_->copies = newFolderForCopies();
    state_->copyImports(image, folder, *copies);
    const std::filesystem::path copy = *copies / portableName(name);
    writeCopy(copy, bytes);
    waitWhileHeld(copy, std::ios::in);

    DWORD errorMode = 0;
    SetThreadErrorMode(SEM_FAILCRITICALERRORS, &errorMode);
    state_->module =
        LoadLibraryExW(copy.c_str(), nullptr, LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR | LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
    const DWORD error = GetLastError();
    SetThreadErrorMode(errorMode, nullptr);
    if (state_->module != nullptr)
        return;
    if (const auto missing = std::ranges::find_if_not(state_->elsewhere, isOfSystem);
        missing != state_->elsewhere.end())
        throwError(ErrorCode::PluginFailed, "it does not load: it needs {}; put that beside it", *missing);
    throwError(ErrorCode::PluginFailed, "it does not load: {}", describeError(error));
}

SharedLibrary::~SharedLibrary()
{
    FreeLibrary(state_->module);
}

void* SharedLibrary::symbol(const char* name) const
{
    return reinterpret_cast<void*>(GetProcAddress(state_->module, name));
}

std::set<std::filesystem::path> SharedLibrary::dependencies() const
{
    return state_->beside;
}

std::uint64_t SharedLibrary::linkedAddress(std::string_view bytes)
{
    return Image(bytes).base();
}

} // namespace terrane
