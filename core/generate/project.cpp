#include "generate/project.hpp"

#include "generate/plugin_abi.hpp"
#include "system/file_names.hpp"
#include "system/files.hpp"

#include <boost/algorithm/string/replace.hpp>

#include <fstream>

namespace terrane {
namespace {

namespace fs = std::filesystem;

void writeProjectFile(const fs::path& file, std::string_view text)
{
    if (!(std::ofstream(file, std::ios::binary) << text << std::flush))
        throwError(ErrorCode::Io, "cannot write {}", file.string());
}

std::string readTemplate(const fs::path& file)
{
    std::ifstream in(file, std::ios::binary);
    std::string text(std::istreambuf_iterator<char>(in), {});
    if (text.empty())
        throwError(ErrorCode::Io, "cannot read the template {}", file.string());
    return text;
}

std::string titleOf(std::string id)
{
    std::ranges::replace(id, '_', ' ');
    id.front() = std::toupper(id.front(), std::locale::classic());
    return id;
}

} // namespace

Result<> checkProjectId(const std::string& id)
{
    if (!isPluginId(id) || isHidden(id))
        return failure(ErrorCode::Invalid, "{:?} must be up to 64 of a-z, 0-9, '_', '-' and '.', with no dot first",
                       id);
    if (!isPortableName(id))
        return failure(ErrorCode::Invalid, "Windows allows no file to be called {:?}; {:?} would do", id,
                       portableName(id));
    return {};
}

Result<fs::path> createProject(const fs::path& folder, ProjectKind kind, const SdkPaths& sdk)
{
    return attempt([&] {
        const char* noun = kind == ProjectKind::CppCache ? "backend" : "generator";
        const std::string id = fullPath(folder).filename().string();
        if (const Result<> allowed = checkProjectId(id); !allowed)
            throwError(ErrorCode::Invalid, "the folder's name becomes the {}'s id, and {}", noun,
                       allowed.error().message);
        const std::string extension = kind == ProjectKind::LuaGenerator ? ".lua" : ".cpp";
        const std::string name = kind == ProjectKind::CppCache ? "my_cache" : "my_hills";
        std::string text = readTemplate(sdk.templates / (name + extension));
        boost::replace_all(text, name, id);
        boost::replace_all(text, titleOf(name), titleOf(id));

        if (std::error_code error; !fs::create_directories(folder, error) && error)
            throwError(ErrorCode::Io, "cannot make the folder {}: {}", folder.string(), error.message());
        if (!fs::is_empty(folder))
            throwError(ErrorCode::AlreadyExists, "{} is not empty; choose a new folder for the {}", folder.string(),
                       noun);
        const fs::path source = folder / (id + extension);
        writeProjectFile(source, text);
        if (kind == ProjectKind::LuaGenerator) {
            fs::create_directory(folder / "types");
            writeProjectFile(folder / "types/terrane.lua", readTemplate(sdk.templates / "terrane.lua"));
            writeProjectFile(folder / ".luarc.json", readTemplate(sdk.templates / "luarc.json"));
        } else {
            writeProjectFile(folder / "compile_flags.txt", // for clangd
                             std::format("-std=c++20\n-I{}\n", sdk.include.string()));
            writeProjectFile(folder / projectFlagsFile,
                             "# More flags for the compiler and the linker, such as -g or -lpng.\n"
                             "# While this file is here, the editor rebuilds on save.\n");
        }
        return source;
    });
}

} // namespace terrane
