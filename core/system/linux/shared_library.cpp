#include "system/shared_library.hpp"

#include "base/text.hpp"
#include "system/files.hpp"
#include "system/linux/descriptor.hpp"
#include "system/records.hpp"

#include <dlfcn.h>
#include <elf.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

#include <atomic>
#include <cstring>
#include <mutex>

namespace terrane {
namespace {

/// This is global because the system's loader is. The loader has its own lock, but ThreadSanitizer cannot see it.
std::mutex loaderMutex;

/// The system's loader crashes on a truncated library instead of refusing it.
void requireWholeLibrary(std::string_view file)
{
    const auto header = recordAt<Elf64_Ehdr>(file, 0);
    if (std::memcmp(header.e_ident, ELFMAG, SELFMAG) != 0 || header.e_ident[EI_CLASS] != ELFCLASS64)
        throwError(ErrorCode::Unsupported, "it is not a 64-bit shared library");
    // Linkers put the table of sections last.
    if (header.e_shoff > file.size() || file.size() - header.e_shoff < std::size_t{header.e_shnum} * header.e_shentsize)
        throwError(ErrorCode::Damaged, "it is cut short; build or copy it again");
}

/// The names of the libraries that a file links, and its own search path for them.
struct Linking {
    std::vector<std::string> names;
    std::string searchPath;
};

Linking linkingOf(std::string_view file)
{
    const auto header = recordAt<Elf64_Ehdr>(file, 0);
    const auto sectionAt = [&](std::size_t index) {
        return recordAt<Elf64_Shdr>(file, header.e_shoff + index * header.e_shentsize);
    };
    Linking linking;
    for (std::size_t index = 0; index < header.e_shnum; ++index) {
        const Elf64_Shdr section = sectionAt(index);
        for (std::size_t at = section.sh_offset; section.sh_type == SHT_DYNAMIC; at += sizeof(Elf64_Dyn)) {
            const auto entry = recordAt<Elf64_Dyn>(file, at);
            if (entry.d_tag == DT_NULL)
                return linking;
            const std::string_view text =
                file.substr(std::min(sectionAt(section.sh_link).sh_offset + entry.d_un.d_val, file.size()));
            if (entry.d_tag == DT_NEEDED)
                linking.names.emplace_back(text.substr(0, text.find('\0')));
            if (entry.d_tag == DT_RPATH || entry.d_tag == DT_RUNPATH)
                linking.searchPath = text.substr(0, text.find('\0'));
        }
    }
    return linking;
}

constexpr std::string_view originPrefix = "terrane-origin-";

/// Returns whether a library's search path leads to something that it links in or below its own folder.
bool needsOrigin(const Linking& linking, const std::filesystem::path& folder)
{
    for (const std::string_view place : split(linking.searchPath, ':'))
        for (const std::string_view origin : {"$ORIGIN", "${ORIGIN}"})
            for (const std::string& name : linking.names)
                if (std::error_code error;
                    place.starts_with(origin) && !place.contains("..") &&
                    exists(std::filesystem::path(folder).concat(place.substr(origin.size())) / name, error))
                    return true;
    return false;
}

using LibraryHandle = std::unique_ptr<void, int (*)(void*)>;

/// The loader returns the old library for a path that it knows, and descriptors are reused. So each load in the process
/// spells its path differently, with the bits of a global count as "/" and "./". A debugger could not open "self".
std::string unusedPathOf(const Descriptor& file)
{
    static std::atomic<std::uint64_t> loads = 0;
    std::string path = (std::filesystem::canonical("/proc/self") / "fd/").string();
    for (std::uint64_t bits = loads++; bits != 0; bits >>= 1)
        path += (bits & 1) != 0 ? "./" : "/";
    return path + std::to_string(file.number());
}

const link_map* linkMapOf(void* handle)
{
    link_map* map = nullptr;
    return handle != nullptr && dlinfo(handle, RTLD_DI_LINKMAP, static_cast<void*>(&map)) == 0 ? map : nullptr;
}

/// Finds a library that is loaded already. A null name finds the program.
const link_map* loadedLibrary(const char* name)
{
    const LibraryHandle handle(dlopen(name, RTLD_LAZY | RTLD_NOLOAD), dlclose);
    return linkMapOf(handle.get());
}

std::set<const link_map*> librariesLinkedBy(const link_map* root)
{
    std::set<const link_map*> found;
    for (std::vector pending{root}; !pending.empty();) {
        const link_map* library = pending.back();
        pending.pop_back();
        const char* names = nullptr;
        for (const auto* entry = library->l_ld; entry->d_tag != DT_NULL; ++entry)
            if (entry->d_tag == DT_STRTAB)
                names = std::bit_cast<const char*>(entry->d_un.d_ptr);
        for (const auto* entry = library->l_ld; entry->d_tag != DT_NULL; ++entry)
            if (entry->d_tag == DT_NEEDED)
                if (const link_map* needed = loadedLibrary(names + entry->d_un.d_val);
                    needed != nullptr && found.insert(needed).second)
                    pending.push_back(needed);
    }
    return found;
}

} // namespace

struct SharedLibrary::State {
    Descriptor copy;
    std::filesystem::path folder;
    void* handle = nullptr;
};

SharedLibrary::SharedLibrary(std::string_view name, std::string_view bytes, std::filesystem::path folder)
    : state_(std::make_unique<State>(Descriptor(memfd_create(std::format("terrane-{:.60}", name).c_str(), MFD_CLOEXEC)),
                                     std::move(folder)))
{
    requireWholeLibrary(bytes);
    const Linking linking = linkingOf(bytes);
    while (!bytes.empty()) {
        const ssize_t written = TEMP_FAILURE_RETRY(write(state_->copy.number(), bytes.data(), bytes.size()));
        if (written < 0)
            throwError(ErrorCode::Io, "it cannot be copied into memory: {}", std::generic_category().message(errno));
        bytes.remove_prefix(static_cast<std::size_t>(written));
    }
    std::string path = unusedPathOf(state_->copy);
    // The loader takes $ORIGIN from the path that it is given, so that path lies among links to the folder's content.
    std::optional<TemporaryFolder> origin;
    if (needsOrigin(linking, state_->folder)) {
        origin.emplace(std::filesystem::temp_directory_path() / originPrefix);
        const std::filesystem::path link = origin->path() / name;
        std::filesystem::create_symlink(path, link);
        for (const std::filesystem::path& entry : valueOrThrow(listFolder(state_->folder)))
            if (entry.filename() != name)
                std::filesystem::create_symlink(entry, origin->path() / entry.filename());
        path = link;
    }
    const std::scoped_lock lock(loaderMutex);
    // A plugin inherits the program's search path, but not that of libterrane, which a call from here does use.
    std::vector<LibraryHandle> found;
    if (!origin && (linking.searchPath.empty() || linking.searchPath == "$ORIGIN"))
        for (const std::string& library : linking.names)
            found.emplace_back(dlopen(library.c_str(), RTLD_LAZY | RTLD_LOCAL), dlclose);
    state_->handle = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
    if (!state_->handle) {
        const std::string_view why = dlerror(); // NOLINT(concurrency-mt-unsafe): each thread has its own in glibc
        throwError(ErrorCode::PluginFailed, "it does not load: {}",
                   why.substr(why.starts_with(path + ": ") ? path.size() + 2 : 0));
    }
}

SharedLibrary::~SharedLibrary()
{
    const std::scoped_lock lock(loaderMutex);
    dlclose(state_->handle);
}

void* SharedLibrary::symbol(const char* name) const
{
    return dlsym(state_->handle, name);
}

std::set<std::filesystem::path> SharedLibrary::dependencies() const
{
    const std::scoped_lock lock(loaderMutex);
    const std::set<const link_map*> ofProgram = librariesLinkedBy(loadedLibrary(nullptr));
    std::set<std::filesystem::path> paths;
    for (const link_map* library : librariesLinkedBy(linkMapOf(state_->handle)))
        if (const std::string_view name = library->l_name; !ofProgram.contains(library)) {
            const std::size_t origin = name.find(originPrefix);
            paths.insert(origin == std::string_view::npos ? std::filesystem::absolute(name)
                                                          : state_->folder / name.substr(name.find('/', origin) + 1));
        }
    return paths;
}

std::uint64_t SharedLibrary::linkedAddress(std::string_view /*bytes*/)
{
    return 0;
}

} // namespace terrane
