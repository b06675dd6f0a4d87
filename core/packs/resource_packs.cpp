#include "packs/resource_packs.hpp"

#include "base/text.hpp"
#include "formats/block_registry.hpp"
#include "packs/pack_models.hpp"
#include "system/conventions.hpp"
#include "system/files.hpp"

namespace terrane {
namespace {

/// Returns the numbers of a release such as 1.21.4, or none for any other name.
std::vector<int> numbersOfRelease(std::string_view name)
{
    std::vector<int> numbers;
    for (const std::string_view part : split(name, '.')) {
        const std::optional<int> number = parseNumber<int>(part);
        if (!number)
            return {};
        numbers.push_back(*number);
    }
    return numbers;
}

} // namespace

ResourcePacks ResourcePacks::open(std::span<const std::filesystem::path> packs, std::function<void()> onProblem)
{
    PackStack stack(packs);
    ResourcePacks opened{
        .paths = {std::from_range, packs}, .failures = {std::from_range, stack.failures()}, .hasGame = stack.hasGame()};
    for (const std::string& path : stack.paths())
        if (const std::vector<std::string_view> parts = split(path, '/');
            parts.size() == 3 && parts[1] == "blockstates" && parts[2].ends_with(".json"))
            opened.blockNames.push_back(std::format("{}:{}", parts[0], parts[2].substr(0, parts[2].rfind('.'))));
    std::ranges::sort(opened.blockNames);
    if (opened.blockNames.empty())
        return opened;
    auto atlas = std::make_shared<Atlas>();
    auto source = std::make_unique<PackModels>(std::move(stack), *atlas);
    opened.models = std::make_shared<const BlockModels>(std::move(atlas), std::move(source), std::move(onProblem));
    return opened;
}

std::vector<Block> ResourcePacks::states() const
{
    std::vector<Block> blocks;
    for (const std::string& name : blockNames) {
        const BlockType* type = BlockRegistry::vanilla().latest(vanillaName(name));
        if (type == nullptr && !vanillaName(name).empty()) // Item frames have block states too.
            continue;
        std::vector<std::string> lists{""};
        for (const BlockType::Property& property :
             type != nullptr ? std::span(type->properties) : std::span<const BlockType::Property>())
            for (const std::string& list : std::exchange(lists, {}))
                for (const std::string_view value : property.values)
                    lists.push_back(std::format("{}{}{}={}", list, list.empty() ? "" : ",", property.name, value));
        for (const std::string& list : lists)
            if (const Result<Block> block = Block::parse(list.empty() ? name : std::format("{}[{}]", name, list)))
                blocks.push_back(*block);
    }
    return blocks;
}

std::optional<std::filesystem::path> findInstalledGame(const std::filesystem::path& home, GamePart part,
                                                       std::string_view release)
{
    namespace fs = std::filesystem;

    const auto contentOf = [](const fs::path& folder) { return listFolder(folder).value_or(std::set<fs::path>()); };
    std::set<std::pair<std::vector<int>, fs::path>, std::greater<>> jars;
    for (const fs::path& launcher : minecraftVersionFolders(home))
        for (const fs::path& version : contentOf(launcher))
            for (const fs::path& file : contentOf(version))
                if (file.extension() == ".jar" && (release.empty() || version.filename() == release))
                    jars.emplace(numbersOfRelease(version.filename().string()), file);
    const auto found = std::ranges::find_if(jars, [part](const auto& jar) {
        if (part == GamePart::Blocks)
            return PackStack(std::span(&jar.second, 1)).hasGame();
        return attempt([&] {
                   const Pack game(jar.second, "data");
                   return game.isRecognised() && dataPackFormatOf(game) > 0;
               })
            .value_or(false);
    });
    return home.empty() || found == jars.end() ? std::nullopt : std::optional(found->second);
}

} // namespace terrane
