#include "script/script_editor.hpp"

#include "base/spelling.hpp"
#include "edit/layers.hpp"
#include "import/library.hpp"
#include "landscape/digest.hpp"
#include "operations/argument_text.hpp"
#include "system/file_names.hpp"
#include "world/slice.hpp"

namespace terrane {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view importId = "import";

/// These follow the command of that name.
std::vector<Parameter> importParameters()
{
    using enum Parameter::Presence;
    using Type = Parameter::Type;
    std::vector<Parameter> parameters{{"file", Type::Text, Required, "", ""},
                                      {"at", Type::Voxel, Required, "", ""},
                                      {"rotate", Type::Integer, Optional, "", "", -360, 360},
                                      layerParameter()};
    for (const char* flag : {"anchor", "pad", "no_air", "centred"})
        parameters.push_back({flag, Type::Flag, Optional, "", ""});
    return parameters;
}

/// Rounds a place's fractions down, as `world:set` does. Anything else is left for the parser to refuse.
std::string withWholeNumbers(std::string_view text)
{
    const auto floored = [](std::string_view part) {
        const std::optional<double> number = parseNumber<double>(part);
        return number ? std::format("{:.0f}", std::floor(*number)) : std::string(part);
    };
    return joined(split(text, ',') | std::views::transform(floored), ",");
}

OperationArguments parseOptions(const OperationQuestion& question, std::span<const Parameter> parameters,
                                const ArgumentSources& sources)
{
    std::map<std::string, std::vector<std::string>> texts;
    for (const auto& [name, text] : question.options) {
        if (!std::ranges::contains(parameters, name, &Parameter::name))
            throwError(ErrorCode::Invalid, "{} has no option {}; it has {}", question.id, name,
                       joined(parameters | std::views::transform(&Parameter::name)));
        texts[name].push_back(text);
    }
    OperationArguments arguments;
    for (const Parameter& parameter : parameters) {
        using enum Parameter::Type;
        std::vector<std::string>& given = texts[parameter.name];
        if (std::ranges::contains(std::array{Place, Places, Voxel, Box}, parameter.type))
            std::ranges::transform(given, given.begin(), withWholeNumbers);
        if (given.empty() && parameter.presence == Parameter::Presence::Required)
            throwError(ErrorCode::Invalid, "{} needs the option {}", question.id, parameter.name);
        if (given.size() > 1 && !isRepeated(parameter))
            throwError(ErrorCode::Invalid, "the option {} of {} takes one value", parameter.name, question.id);
        if (!given.empty() && (parameter.type != Parameter::Type::Flag || given.front() != "false"))
            arguments.set(parameter.name, parseArgument(parameter, parameter.name, given, sources));
    }
    return arguments;
}

} // namespace

std::vector<std::string> namesOfLayers(const Layers& layers)
{
    return {std::from_range, layers | std::views::transform(&Layer::name)};
}

ScriptEditor::ScriptEditor(const EditContext& context, const HostPaths& paths, const fs::path& folder,
                           std::set<std::string> chosenFiles)
    : outer_(context),
      paths_(paths),
      chosenFiles_(std::move(chosenFiles)),
      folder_(folder, {}, unused_),
      generator_(context.generator.shared_from_this()),
      layers_(context.world.state().layers)
{
}

/// An operation's own progress would make the script's bar jump about.
EditContext ScriptEditor::context()
{
    return {outer_.world,
            *generator_,
            {outer_.job.executor, {}, outer_.job.stop},
            outer_.warn,
            std::bind_front(&ScriptEditor::findFile, this),
            &tiles_};
}

fs::path ScriptEditor::findFile(const std::string& name)
{
    const auto holdsIt = [&](const fs::path& library) { return isAbsoluteAnywhere(name) && isWithin(name, library); };
    if (chosenFiles_.contains(name) || std::ranges::any_of(paths_.library, holdsIt))
        return name;
    const Result<fs::path> found = attempt([&] { return folder_.locate(name, false); });
    if (!found && found.error().code != ErrorCode::NotFound)
        throwError(found.error().code, "{} cannot be used: {}", name, found.error().message);
    return found.value_or(fs::path());
}

Block ScriptEditor::answer(const BlockQuestion& question) const
{
    return valueOrThrow(parseTypedBlock(question.typed, blocksDeclaredIn(generator_->looks())));
}

std::shared_ptr<const Tile> ScriptEditor::landAt(ColumnPos position)
{
    WireReader::require(std::max(std::abs(std::int64_t{position.x}), std::abs(std::int64_t{position.z})) <=
                        chunkOf(worldReach) + 1);
    return WorldVoxels(*generator_, outer_.world.reader(), outer_.job.stop, &tiles_).land(position);
}

GroundQuestion::Answer ScriptEditor::answer(const GroundQuestion& question)
{
    const auto levelsOf = [](const Surface& surface) {
        return GroundQuestion::Levels{surface.ground.value_or(TERRANE_NO_LEVEL),
                                      surface.water.value_or(TERRANE_NO_LEVEL), surface.biome};
    };
    return {std::from_range, landAt(question.position)->surfaces | std::views::transform(levelsOf)};
}

ColumnQuestion::Answer ScriptEditor::answer(const ColumnQuestion& question)
{
    const auto land = landAt(question.position);
    Tile tile{land->firstChunk, land->chunks, land->surfaces};
    const ColumnEdits edits = valueOrThrow(outer_.world.reader().editsIn(question.position, *generator_));
    for (const auto& [index, chunk] : tile.chunks | std::views::enumerate)
        chunk = composeChunk(std::move(chunk), tile.firstChunk + static_cast<int>(index), edits);
    return {std::move(tile)};
}

ChangeAnswer ScriptEditor::answer(const WriteQuestion& question)
{
    const LayerId layer = valueOrThrow(layerToWrite(layers_, question.layer));
    // The bounds of one edit are limited, and a script's blocks may lie far apart.
    std::map<std::pair<int, int>, std::vector<std::pair<ChunkPos, Patch>>> districts;
    for (const auto& [at, voxels, blocks] : question.chunks) {
        WireReader::require(generator_->recipe().height.bounds().chunks().contains(at));
        districts[{at.x >> 6, at.z >> 6}].emplace_back(at, Patch{blocks}.only(voxels));
    }
    ChangeAnswer answer{.layers = namesOfLayers(layers_), .isOnTop = layerToWrite(layers_, "") == layer};
    for (const auto& patches : districts | std::views::values) {
        Box bounds = Box::ofChunk(patches.front().first);
        for (const ChunkPos at : patches | std::views::keys)
            bounds = bounds.joinedWith(Box::ofChunk(at));
        const auto draw = [&](const EditTarget& target) {
            valueOrThrow(parallelFor(
                patches.size(), target.job.executor,
                [&](std::size_t at) { target.put(patches[at].first, {patches[at].second}); },
                [&](double done) { target.job.report(done); }));
        };
        follow(applyEdit(context(), {"Script", bounds, draw}, question.layer), answer);
    }
    return answer;
}

ChangeAnswer ScriptEditor::answer(const OperationQuestion& question)
{
    ChangeAnswer answer;
    if (question.id == importId) {
        follow(import(question), answer);
        return answer;
    }
    const auto operation = std::ranges::find(operations(), question.id, &Operation::id);
    const auto ids =
        operations() | std::views::transform([](const Operation& each) { return std::string_view(each.id); });
    if (operation == operations().end())
        throwError(ErrorCode::NotFound, "there is no operation {:?}; did you mean {}? There are {}, and import",
                   question.id, nearestSpelling(question.id, ids), joined(ids));
    if (operation->id == "layer.save")
        throwError(ErrorCode::Invalid, "a script changes only its world, and so cannot save a preset");
    const EditContext editing = context();
    follow(operation->run(editing,
                          parseOptions(question, operation->parameters,
                                       {blocksDeclaredIn(generator_->looks()), paths_.library, editing.findFile})),
           answer);
    return answer;
}

Result<Change> ScriptEditor::import(const OperationQuestion& question)
{
    const OperationArguments given = parseOptions(question, importParameters(), {});
    const auto name = given.get<std::string>("file");
    fs::path file = findFile(name);
    if (file.empty())
        file = findInLibrary(paths_.library, name).value_or(file);
    if (file.empty())
        throwError(ErrorCode::NotFound, "there is no file {:?} beside the script, nor in the library", name);
    if (!models_.contains(file))
        for (const std::string& warning : (models_[file] = valueOrThrow(Model::read(file, context().job))).warnings)
            if (outer_.warn)
                outer_.warn(std::format("{}: {}", name, warning));
    const Model& model = models_.at(file);
    const int degrees = given.valueOr<int>("rotate");
    if (degrees % 90 != 0)
        throwError(ErrorCode::Invalid, "rotate takes a multiple of 90, not {}", degrees);
    const bool isPadded = given.valueOr<bool>("pad");
    Placement placement{given.get<glm::ivec3>("at"),
                        {degrees / 90 & 3},
                        !given.valueOr<bool>("no_air"),
                        given.valueOr<bool>("anchor") || isPadded,
                        isPadded};
    valueOrThrow(generator_->recipe().height.requireInside({placement.corner, placement.corner}));
    if (given.valueOr<bool>("centred"))
        placement.corner -= placement.boxOf(model.bounds).size() / 2 * glm::ivec3(1, 0, 1);
    return applyEdit(context(), model.paste(placement), given.valueOr<std::string>("layer"));
}

void ScriptEditor::follow(const Result<Change>& change, ChangeAnswer& answer)
{
    const Change& made = change ? *change : throw Exception(change.error());
    voxels_ += made.voxels;
    answer.voxels += made.voxels;
    answer.feature = made.feature ? made.feature->number : 0;
    answer.columns.append_range(made.columns);
    const auto landscape = valueOrThrow(outer_.world.landscape());
    const bool isRestacked = std::exchange(layers_, made.state.layers) != made.state.layers;
    answer.changesLand = answer.changesLand || isRestacked || landscape.get() != &generator_->landscape();
    answer.layers = namesOfLayers(layers_);
    generator_ = generator_->withLandscape(landscape);
}

} // namespace terrane
