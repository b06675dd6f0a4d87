#include "system/file_names.hpp"

#include "base/result.hpp"
#include "base/text.hpp"
#include "system/conventions.hpp"

#include <array>

namespace terrane {
namespace {

bool namesDevice(std::string_view name)
{
    constexpr std::array<std::string_view, 6> devices{"con", "prn", "aux", "nul", "conin$", "conout$"};
    constexpr std::array<std::string_view, 13> numbers{"0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "¹", "²", "³"};
    std::string stem = lowered(name.substr(0, name.find('.')));
    stem.erase(stem.find_last_not_of(' ') + 1);
    return std::ranges::contains(devices, stem) ||
           ((stem.starts_with("com") || stem.starts_with("lpt")) && std::ranges::contains(numbers, stem.substr(3)));
}

std::optional<std::string> firstForbiddenName(const std::filesystem::path& path)
{
    if (conventions().forbidsNames)
        for (const std::filesystem::path& part :
             path | std::views::drop(int{path.has_root_name()} + int{path.has_root_directory()}))
            if (part != "." && part != ".." && !isPortableName(part.string()))
                return part.string();
    return std::nullopt;
}

} // namespace

bool isPortableName(std::string_view name)
{
    return portableName(name) == name;
}

std::string portableName(std::string_view name)
{
    std::string result(name);
    std::ranges::replace_if(
        result, [](char letter) { return (letter & ~31) == 0 || std::string_view(R"(<>:"/\|?*)").contains(letter); },
        '_');
    if (endsWithAny(result, {".", " "}))
        result.back() = '_';
    return namesDevice(result) ? '_' + result : result;
}

bool hasAllowedNames(const std::filesystem::path& path)
{
    return !firstForbiddenName(path);
}

void requireAllowedNames(const std::filesystem::path& path)
{
    if (const std::optional<std::string> name = firstForbiddenName(path))
        throwError(ErrorCode::Invalid, "Windows allows no file to be called {:?}; {:?} would do", *name,
                   portableName(*name));
}

std::string portablePath(const std::filesystem::path& path)
{
    std::string text = path.string();
    std::ranges::replace(text, static_cast<char>(std::filesystem::path::preferred_separator), '/');
    return text;
}

bool isAbsoluteAnywhere(std::string_view path)
{
    const bool hasDrive = path.size() > 2 && std::isalpha(path[0], std::locale::classic()) && path[1] == ':';
    return path.starts_with('/') || path.starts_with(R"(\\)") || (hasDrive && (path[2] == '/' || path[2] == '\\'));
}

bool isForeignPath(std::string_view path)
{
    return isAbsoluteAnywhere(path) && !std::filesystem::path(path).is_absolute();
}

std::string_view nameInAnyPath(std::string_view path)
{
    return path.substr(path.find_last_of(path.starts_with('/') ? "/" : "/\\") + 1);
}

} // namespace terrane
