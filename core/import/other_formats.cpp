#include "import/other_formats.hpp"

#include "base/result.hpp"
#include "base/text.hpp"

#include <algorithm>
#include <array>

namespace terrane {
namespace {

using namespace std::string_view_literals;

struct OtherFormat {
    /// Either field may be empty. Spaces separate the extensions.
    std::string_view signature, extensions;
    std::string_view name, advice;
};

constexpr std::string_view saveAsSchematic = "save it as a .schem there";
constexpr std::string_view saveAsModel = "convert it to MagicaVoxel's .vox";
constexpr std::string_view voxelize = "turn it into voxels first, as a .vox or a .schem";
constexpr std::string_view unpackFirst = "unpack it first";

constexpr auto otherFormats = std::to_array<OtherFormat>({
    {"\x0a\xe5\xbb\x36", ".bp", "an Axiom blueprint", saveAsSchematic},
    {"constrct", ".construction", "an Amulet construction", saveAsSchematic},
    {"", ".bo2 .bo3 .bo4", "a BO2, BO3 or BO4 object of OpenTerrainGenerator", "convert it to a .schem"},
    {"\xac\xed\0\x05"sv, ".world .layer", "a WorldPainter world or layer", "export it there, and open the save"},
    {"\xc3\xff\x13\x18\x3c\xca\x9d\x9a", ".linear", "a region in the Linear format of some servers",
     "convert it to .mca"},
    {"", ".mcr", "a region in the McRegion format from before 1.2", "open its save once in Minecraft 1.12"},
    {"\xb1\x0b", ".slime", "a Slime world", "convert it to a save"},
    {"Polr", ".polar", "a Polar world", "convert it to a save"},
    {"", ".mcstructure .mcworld .mctemplate .mcpack .ldb", "from Bedrock Edition", "convert it to Java Edition"},
    {"", ".mcfunction", "a list of commands", "run it in the game, and save what it builds"},
    {"", ".we .wem", "a schematic of Luanti's WorldEdit", "save it there with //mtschemcreate"},
    {"SQLite format 3", ".sqlite", "a database, such as a Luanti map", "bring a part of it as a .mts"},
    {"GOX ", ".gox", "a Goxel model", saveAsModel},
    {"#binvox", ".binvox", "a binvox model", saveAsModel},
    {"QBCL", ".qb .qbt .qbcl .qef", "a Qubicle model", saveAsModel},
    {"Kvxl", ".kv6 .kvx .vxl", "a Slab6 or Voxlap model", saveAsModel},
    {"VXM", ".vxm .vxr .vxa", "a VoxEdit model", saveAsModel},
    {"", ".vengi .vmax .vdb", "another program's voxel model", saveAsModel},
    {"glTF", ".glb .gltf", "a glTF mesh", voxelize},
    {"Kaydara FBX", ".fbx .obj .stl .ply .dae .blend .3ds", "a mesh", voxelize},
    {"", ".json .bbmodel", "JSON, such as a block's model", "bring a schematic of the build"},
    {"Rar!", ".rar", "a RAR archive", unpackFirst},
    {"7z\xbc\xaf", ".7z", "a 7-Zip archive", unpackFirst},
    {"\xfd"
     "7zXZ",
     ".xz .bz2 .zst .tar .tgz", "an archive", unpackFirst},
});

[[noreturn]] void refuseAs(const OtherFormat& format)
{
    throwError(ErrorCode::Unsupported, "it is {}, which is not read; {}", format.name, format.advice);
}

} // namespace

void refuseByContent(std::string_view start)
{
    constexpr std::size_t tarMark = 257;
    if (start.size() > tarMark && start.substr(tarMark).starts_with("ustar"))
        refuseAs(otherFormats.back());
    for (const OtherFormat& format : otherFormats)
        if (!format.signature.empty() && start.starts_with(format.signature))
            refuseAs(format);
}

void refuseByExtension(const std::filesystem::path& file)
{
    const std::string extension = lowered(file.extension().string());
    for (const OtherFormat& format : otherFormats)
        if (std::ranges::contains(split(format.extensions, ' '), extension))
            refuseAs(format);
}

} // namespace terrane
