#include "generate/instance_setup.hpp"

#include "base/spelling.hpp"
#include "formats/states.hpp"
#include "formats/vanilla_biomes.hpp"
#include "system/files.hpp"

#include <algorithm>

namespace terrane {
namespace {

InstanceSetup& ownerOf(const TerraneSetup* table)
{
    return *static_cast<InstanceSetup*>(table->host_data);
}

double numberOfSetting(const SettingSpec& spec, const SettingValue& value)
{
    return std::visit(
        [&]<class Held>(const Held& held) {
            if constexpr (std::is_same_v<Held, std::string>)
                return static_cast<double>(std::ranges::find(spec.choices, held) - spec.choices.begin());
            else
                return static_cast<double>(held);
        },
        value);
}

} // namespace

InstanceSetup::InstanceSetup(const GeneratorType& type, const Recipe& recipe, JobControl start)
    : cacheFolder_(type.plugin.cacheFolder.string()),
      resources_(type, recipe, declarations_),
      start_(std::move(start)),
      checksSpelling_(!type.plugin.isShipped())
{
    for (const SettingSpec& spec : type.settings) {
        const SettingValue& value = recipe.settings.at(spec.key);
        values_[spec.key] = {numberOfSetting(spec, value), toText(value)};
        if (spec.declaredType == TERRANE_SETTING_GAME || spec.type == SettingType::Packs)
            gameFiles_.append_range(pathsInList(toText(value)));
        else if (std::error_code error;
                 spec.type == SettingType::File && !std::filesystem::is_directory(toText(value), error))
            watch(toText(value).c_str());
    }
    table_ = {
        .size = sizeof(table_),
        .min_y = recipe.height.min,
        .max_y = recipe.height.max,
        .seed = recipe.seed,
        .host_data = this,
        .number = [](const TerraneSetup* self, const char* key) { return ownerOf(self).setting(key).number; },
        .text = [](const TerraneSetup* self, const char* key) { return ownerOf(self).setting(key).text.c_str(); },
        .block = [](const TerraneSetup* self, const char* state) { return ownerOf(self).numberBlock(state); },
        .declare_look = [](const TerraneSetup* self, const char* block,
                           const TerraneBlockLook* look) { ownerOf(self).declareLook(block, look); },
        .declare_biome = [](const TerraneSetup* self, const char* id,
                            std::uint32_t tint) { return ownerOf(self).declareBiome(id, tint); },
        .fail = [](const TerraneSetup* self, const char* message) { ownerOf(self).reportFailure(textOf(message)); },
        .declare_bounds = [](const TerraneSetup* self, int x0, int z0, int x1,
                             int z1) { ownerOf(self).declareBounds(Area::between({x0, z0}, {x1, z1})); },
        .watch = [](const TerraneSetup* self, const char* path) { ownerOf(self).watch(path); },
        .warn = [](const TerraneSetup* self, const char* message) { ownerOf(self).warn(message); },
        .cache_folder = cacheFolder_.c_str(),
        .watch_tree = [](const TerraneSetup* self, const char* folder) { ownerOf(self).watchTree(folder); },
        .propose_height = [](const TerraneSetup* self, int low, int high) { ownerOf(self).proposeHeight({low, high}); },
        .progress = [](const TerraneSetup* self, double done) { return ownerOf(self).progress(done); },
        .declare_field = [](const TerraneSetup* self,
                            auto... arguments) { return ownerOf(self).declareField(arguments...); },
        .read_file = [](const TerraneSetup* self, auto... arguments) { return ownerOf(self).readFile(arguments...); },
        .list_files = [](const TerraneSetup* self, const char* folder,
                         const char** problem) { return ownerOf(self).resources_.files(textOf(folder), problem); },
        .load_image = [](const TerraneSetup* self, const char* path,
                         auto... rest) { return ownerOf(self).resources_.image(textOf(path), rest...); },
        .load_object = [](const TerraneSetup* self, const char* path,
                          const char** problem) { return ownerOf(self).resources_.object(textOf(path), problem); },
        .make_object = [](const TerraneSetup* self, std::size_t count, const TerraneObjectBox* boxes,
                          const char** problem) { return ownerOf(self).makeObject({boxes, count}, problem); },
        .make_scatter = [](const TerraneSetup* self,
                           auto... arguments) { return ownerOf(self).resources_.scatter(arguments...); },
        .declare_game_data = [](const TerraneSetup* self,
                                auto... arguments) { ownerOf(self).declareGameData(arguments...); },
        .declare_far_tolerance = [](const TerraneSetup* self,
                                    int metres) { ownerOf(self).declareFarTolerance(metres); },
    };
}

void InstanceSetup::closeDeclarations(const TerraneGuideAbility& guides, bool hasFingerprints)
{
    declarations_.hasFingerprints = hasFingerprints;
    if (guides.reach > TERRANE_LONGEST_GUIDE_REACH)
        fail(std::format("its guide reach must be from 0 to {} m", int{TERRANE_LONGEST_GUIDE_REACH}));
    else if (guides.size != 0)
        declarations_.guideReach = static_cast<int>(guides.reach);
    if (declarations_.gameVersion)
        for (auto& [path, watched] : declarations_.watched)
            watched.isData = watched.isData || std::ranges::any_of(gameFiles_, std::bind_front(isWithin, path));
    if (const HeightRange needed = declarations_.proposedHeight.value_or(HeightRange{table_.min_y, table_.max_y});
        declarations_.gameVersion && (needed.min < table_.min_y || needed.max > table_.max_y))
        declarations_.warnings.push_back(
            std::format("the dimension runs from y = {} to {}, and the world only from {} to {}; change any "
                        "of the generator's settings, even back and forth, and the world grows to hold it",
                        needed.min, needed.max, table_.min_y, table_.max_y));
    if (declarations_.biomes.empty())
        declarations_.biomes.push_back({"minecraft:plains", defaultTint});
    for (const Block block : blocks_)
        if (std::optional<std::string> warning = misspellingOf(block))
            declarations_.warnings.push_back(*std::move(warning));
    if (start_.stop.stop_requested())
        problem_.emplace(ErrorCode::Cancelled, "it was cancelled");
    start_ = {};
    resources_.close();
    declaring_ = false;
}

/// This is no failure, since a later release of the game may have the block.
std::optional<std::string> InstanceSetup::misspellingOf(Block block) const
{
    if (!checksSpelling_)
        return std::nullopt;
    const Result<> spelt = checkSpelling(StateText(block.state()));
    if (spelt || declarations_.looks.declared().contains(block.name()))
        return std::nullopt;
    return "the generator names a block wrongly: " + spelt.error().message;
}

std::vector<std::string> InstanceSetup::lateWarnings() const
{
    const std::scoped_lock lock(mutex_);
    return lateWarnings_;
}

void InstanceSetup::updateBlocks(std::vector<Block>& known) const
{
    const std::scoped_lock lock(mutex_);
    known.append_range(std::span(blocks_).subspan(known.size()));
}

std::optional<Error> InstanceSetup::problem() const
{
    const std::scoped_lock lock(mutex_);
    return problem_;
}

const InstanceSetup::Value& InstanceSetup::setting(const char* key)
{
    static const Value none;
    if (const auto found = values_.find(textOf(key)); found != values_.end())
        return found->second;
    fail(std::format("it read the setting {:?}, which it does not describe", textOf(key)));
    return none;
}

TerraneBlock InstanceSetup::numberBlock(const char* state)
{
    const Result<Block> block = Block::parse(textOf(state));
    if (!block) {
        fail(block.error().message);
        return 0;
    }
    if (const std::scoped_lock lock(mutex_); !declaring_ && !numbers_.contains(*block))
        if (std::optional<std::string> warning = misspellingOf(*block); warning && lateWarnings_.size() < 20)
            lateWarnings_.push_back(*std::move(warning));
    return numberOf(*block);
}

TerraneBlock InstanceSetup::numberOf(Block block) const
{
    const std::scoped_lock lock(mutex_);
    const auto [entry, added] = numbers_.emplace(block, static_cast<TerraneBlock>(blocks_.size()));
    if (added)
        blocks_.push_back(block);
    return entry->second;
}

void InstanceSetup::declareLook(const char* block, const TerraneBlockLook* look)
{
    const Result<Block> parsed = Block::parse(textOf(block));
    const Result<BlockLook> checked = BlockLook::from(look);
    if (!declaring_)
        fail("it declared a look after create");
    else if (!parsed)
        fail(parsed.error().message);
    else if (!checked)
        fail(std::format("the look of {} has {}", parsed->name(), checked.error().message));
    else
        declarations_.looks.declare(*parsed, *checked);
}

std::uint32_t InstanceSetup::declareBiome(const char* id, Colour tint)
{
    if (!declaring_) {
        fail("it declared a biome after create");
        return 0;
    }
    if (const std::string text = textOf(id); checksSpelling_ && text.starts_with("minecraft:")) {
        const std::string_view name = std::string_view(text).substr(text.find(':') + 1);
        const std::string_view nearest =
            nearestSpelling(name, vanillaBiomes() | std::views::transform(&VanillaBiome::name));
        if (nearest != name)
            declarations_.warnings.push_back(std::format(
                "the generator names the biome {}, which Minecraft lacks; did you mean minecraft:{}?", text, nearest));
    }
    declarations_.biomes.push_back({textOf(id), tint == 0 ? defaultTint : tint & 0xffffff});
    return static_cast<std::uint32_t>(declarations_.biomes.size() - 1);
}

std::uint32_t InstanceSetup::declareField(const char* name, float low, float high)
{
    constexpr std::size_t maxFields = 65'536;
    std::vector<NamedField>& fields = declarations_.fields;
    if (!declaring_)
        fail("it declared a field after create");
    else if (!isFieldName(textOf(name)))
        fail(std::format("its field's name {:?} is not up to 256 letters, digits and _-./:", textOf(name)));
    else if (!fieldNames_.insert(name).second || fields.size() == maxFields)
        fail(std::format("it declared the field {} twice, or more than {} fields", textOf(name), maxFields));
    else if (!std::isfinite(high - low) || low > high)
        fail(std::format("the range of its field {} must be two finite numbers, with the lower first", textOf(name)));
    else
        fields.push_back({name, low, high});
    return static_cast<std::uint32_t>(fields.size());
}

void InstanceSetup::declareGameData(std::uint64_t digest, int dataVersion)
{
    if (!declaring_ || declarations_.gameVersion) {
        fail("it declared the game's data twice, or after create");
        return;
    }
    declarations_.dataDigest += digestOf(std::to_string(dataVersion), digest);
    declarations_.gameVersion = dataVersion;
}

void InstanceSetup::declareFarTolerance(int metres)
{
    constexpr int maxTolerance = 64;
    if (!declaring_)
        fail("it declared its far tolerance after create");
    else if (metres < 0 || metres > maxTolerance)
        fail(std::format("its far tolerance must be from 0 to {} m, not {}", maxTolerance, metres));
    else
        declarations_.farTolerance = metres;
}

void InstanceSetup::declareBounds(const Area& bounds)
{
    if (declaring_)
        declarations_.bounds = {glm::clamp(bounds.min, -worldReach, worldReach),
                                glm::clamp(bounds.max, -worldReach, worldReach)};
    else
        fail("it declared its bounds after create");
}

void InstanceSetup::watch(const char* path)
{
    if (!declaring_)
        fail("it asked to watch a file after create");
    else if (!textOf(path).empty())
        declarations_.watched.emplace(path, Watch{.stamp = stampOf(path)});
}

void InstanceSetup::watchTree(const char* folder)
{
    if (!declaring_)
        fail("it asked to watch a folder after create");
    else if (const Result<> watched = attempt([&] { resources_.folder().watchTree(textOf(folder)); }); !watched)
        fail(watched.error().message);
}

void InstanceSetup::proposeHeight(HeightRange height)
{
    if (!declaring_)
        fail("it proposed a height after create");
    else if (const Result<> valid = height.validate(); !valid)
        fail("the height that it proposes is wrong: " + valid.error().message);
    else
        declarations_.proposedHeight = height;
}

bool InstanceSetup::progress(double done)
{
    return !declaring_ || attempt([&] { start_.report(done > 0 ? std::min(done, 1.0) : 0); }).has_value();
}

const char* InstanceSetup::readFile(const char* path, std::size_t* length, const char** problem)
{
    const std::string* text = resources_.text(textOf(path), problem);
    if (length != nullptr)
        *length = text != nullptr ? text->size() : 0;
    return text != nullptr ? text->c_str() : nullptr;
}

const TerraneObject* InstanceSetup::makeObject(std::span<const TerraneObjectBox> boxes, const char** problem)
{
    std::vector<Block> known;
    updateBlocks(known);
    return resources_.object(boxes, known, problem);
}

void InstanceSetup::warn(const char* message)
{
    if (declaring_)
        declarations_.warnings.push_back(textOf(message));
    else
        fail("it gave its setup a warning after create");
}

/// The generator's own message replaces any earlier one, since it may name the line in its source.
void InstanceSetup::reportFailure(std::string message)
{
    const std::scoped_lock lock(mutex_);
    problem_.emplace(ErrorCode::PluginFailed, std::move(message));
}

void InstanceSetup::fail(std::string message)
{
    const std::scoped_lock lock(mutex_);
    if (!problem_)
        problem_.emplace(ErrorCode::PluginFailed, std::move(message));
}

} // namespace terrane
