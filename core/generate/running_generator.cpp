#include "generate/running_generator.hpp"

#include "base/profiler.hpp"
#include "generate/biomes.hpp"
#include "generate/game_settings.hpp"
#include "generate/reshaping.hpp"

namespace terrane {
namespace {

/// A plugin is told where its files are now. The cache's key keeps the stored paths, which a move does not change.
Recipe withLocatedFiles(const GeneratorType& type, Recipe recipe)
{
    for (const SettingSpec& spec : type.settings)
        if (spec.type == SettingType::File || spec.type == SettingType::Packs)
            recipe.settings[spec.key] = recipe.fileOf(spec.key).string();
    return recipe;
}

} // namespace

RunningGenerator::RunningGenerator(const GeneratorType& type, Recipe wanted)
    : recipe(withGameFound(type, type.fit(std::move(wanted)))),
      plugin(type.plugin),
      baseSave(type.baseSaveOf(recipe)),
      gameSetup(type.gameSetupOf(recipe).transform(withFullDimension)),
      instance(type.start(type, withLocatedFiles(type, recipe))),
      biomes(withCommonBiomes(instance->declarations().biomes))
{
}

Tile RunningGenerator::tile(const TileRequest& request, const Guides& guides, const std::stop_token& stop)
{
    static const Guides none;
    const ProfileScope scope(Zone::Generate, TracedPlace{request.corner().x, request.corner().y, request.step});
    const bool follows = declarations().guideReach.has_value();
    Tile made =
        valueOrThrow(instance->tile(request, follows ? guides : none, stop).transform_error([this](const Error& error) {
            return withSubject(error);
        }));
    forwardWarnings(made.warnings);
    if (follows ? !guides.paints() : guides.empty())
        return made;
    const std::vector<TerraneGuide> columns = guidesOfColumns(follows ? guides.paintsOnly() : guides, request);
    TileEditor editor(made, request, recipe.height, declarations().looks);
    if (!follows)
        shiftColumns(made, editor, columns);
    if (guides.paints())
        paintColumns(editor, columns, guides.names, biomes);
    editor.finish();
    return made;
}

std::uint64_t RunningGenerator::fingerprint(const Area& area) const
{
    return declarations().hasFingerprints ? instance->fingerprint(area).value_or(1) : 0;
}

Error RunningGenerator::withSubject(const Error& error) const
{
    return {error.code, std::format("the generator {} {}", recipe.generator, error.message)};
}

void RunningGenerator::sendWarningsTo(Warn listener)
{
    {
        const std::scoped_lock lock(mutex_);
        warn_ = std::move(listener);
    }
    forwardWarnings(declarations().warnings);
}

void RunningGenerator::forwardWarnings(std::span<const std::string> warnings)
{
    constexpr std::size_t maxWarnings = 20;
    for (const std::string& warning : warnings) {
        const std::scoped_lock lock(mutex_);
        if (warn_ && warned_.size() < maxWarnings && warned_.insert(warning).second)
            warn_({warned_.size() < maxWarnings ? warning : warning + "; any more will go unreported"});
    }
}

} // namespace terrane
