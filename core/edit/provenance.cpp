#include "edit/provenance.hpp"

#include "formats/bytes.hpp"
#include "generate/plugin_abi.hpp"
#include "system/files.hpp"

namespace terrane {
namespace {

/// Each recipe has a note of its own, so that undoing finds the right one. Paths are left out, since files move.
std::string provenanceNoteOf(const Recipe& recipe)
{
    Recipe plain{recipe.generator, recipe.version, recipe.seed, recipe.settings, recipe.height};
    for (const std::string& key : pathSettingsIn(recipe.settings) | std::views::keys)
        plain.settings.erase(key);
    return std::format("edited_on/{:016x}", digestOf(toDocument(plain)));
}

/// Times are left out, since copying changes them. A save can take gigabytes, so past a budget only the start of each
/// file is read. A region file starts with the offsets and times of its chunks.
std::uint64_t digestOfContent(const std::filesystem::path& path, bool isTree)
{
    constexpr std::size_t budget = std::size_t{64} << 20;
    constexpr std::size_t minBytes = 8192;
    const auto files = isTree ? listTree(path).value_or(FileTree()).files : listFolder(path).value_or(std::set{path});
    std::uint64_t digest = 0;
    for (const std::filesystem::path& file : files)
        std::ignore = attempt([&] { // A folder, or a file that is gone, adds nothing.
            const std::string start = readStart(file, std::max(budget / files.size(), minBytes));
            digest += digestOf(start, digestOf(file.filename().string(), file_size(file)));
        });
    return digest;
}

} // namespace

Provenance Provenance::of(const Generator& generator)
{
    Provenance provenance{generator.plugin().sourceDigest, generator.declarations().dataDigest};
    auto watched = generator.declarations().watched;
    for (const auto& [key, asset] : generator.recipe().assets) {
        provenance.data += digestOf(asset.digest);
        watched.erase(generator.recipe().fileOf(key));
    }
    // The game rewrites level.dat on every visit, and it holds no land.
    for (const auto& [path, watch] : watched)
        if (!watch.isData && path.filename() != "level.dat")
            provenance.data += digestOfContent(path, watch.isTree);
    return provenance;
}

std::optional<ProvenanceChange> changeOfProvenance(WorldReader& world, const Generator& generator)
{
    const WorldState state = valueOrThrow(world.state());
    const std::string recorded = valueOrThrow(world.note(provenanceNoteOf(state.recipe))).value_or("");
    if (!state.hasEdits || recorded.empty())
        return std::nullopt;
    const Provenance present = Provenance::of(generator);
    const std::string text = present.text();
    if (recorded == text)
        return std::nullopt;
    const bool isSameBuild = recorded.starts_with(text.substr(0, text.find(' ')));
    return ProvenanceChange{
        present, std::format("the edits were made on {} of the generator {}, so the land under them may differ",
                             isSameBuild ? "other data" : "another build", generator.recipe().generator)};
}

bool needsProvenance(World& world, const WorldState& before, const Change& change)
{
    return change.state.hasEdits &&
           ((change.isNewStep && !before.hasEdits) || !valueOrThrow(world.note(provenanceNoteOf(change.state.recipe))));
}

void recordProvenance(World& world, const Generator& generator)
{
    valueOrThrow(world.setNote(provenanceNoteOf(world.state().recipe), Provenance::of(generator).text()));
}

} // namespace terrane
