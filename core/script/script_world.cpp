#include "script/script_world.hpp"

#include "edit/join_table.hpp"
#include "voxel/block_filter.hpp"

namespace terrane {
namespace {

ScriptWorld& worldOf(const TerraneEditor* table)
{
    return *static_cast<ScriptWorld*>(table->host_data);
}

std::vector<const char*> listOf(const std::vector<std::string>& texts)
{
    std::vector<const char*> list(std::from_range, texts | std::views::transform(&std::string::c_str));
    list.push_back(nullptr);
    return list;
}

} // namespace

template <class Value>
const Value& ScriptWorld::Recent<Value>::at(glm::ivec3 voxel, const auto& read)
{
    constexpr std::size_t maxColumns = 4096;
    const ColumnPos position = columnOf(voxel);
    if (const auto found = values.find(position); found != values.end())
        return found->second;
    if (std::max(std::abs(voxel.x), std::abs(voxel.z)) > worldReach)
        throwError(ErrorCode::Invalid, "{},{} is outside the world, which ends at {} m", voxel.x, voxel.z, worldReach);
    Value value = read(position);
    oldestFirst.push_back(position);
    if (oldestFirst.size() > maxColumns) {
        values.erase(oldestFirst.front());
        oldestFirst.pop_front();
    }
    return values[position] = std::move(value);
}

template <class Value>
Value ScriptWorld::guarded(Value failed, const auto& work) noexcept
{
    try {
        return work();
    } catch (const std::exception& error) {
        problem_ = error.what();
        return failed;
    }
}

template <class Question>
Question::Answer ScriptWorld::ask(Question question, Question::Answer answer)
{
    WireWriter out(channel_.body());
    out(std::optional<Error>(), ScriptQuestion(std::move(question)));
    channel_.send(out);
    std::optional<WireReader> in = channel_.receive();
    if (!in)
        throwError(ErrorCode::Cancelled, "it was cancelled");
    std::optional<Error> problem;
    (*in)(problem);
    if (problem)
        throw Exception(*problem);
    (*in)(answer);
    return answer;
}

ScriptWorld::ScriptWorld(const ScriptMessage& message, Channel& channel, JobControl control)
    : message_(message), channel_(channel), control_(std::move(control))
{
    const Box box = message.selection.value_or(Box());
    selection_ = {box.min.x, box.min.y, box.min.z, box.max.x, box.max.y, box.max.z};
    numberOf(Block());
    table_ = {
        .size = sizeof(table_),
        .host_data = this,
        .selection = message.selection ? selection_.data() : nullptr,
        .arguments = nullptr,
        .problem = [](const TerraneEditor* self) { return worldOf(self).problem_.c_str(); },
        .start =
            [](TerraneEditor* self, const char* description, std::uint32_t count,
               const TerraneSetting* const* settings) {
                return worldOf(self).guarded<const TerraneSetup*>(
                    nullptr, [&] { return worldOf(self).start(description, {settings, count}); });
            },
        .block =
            [](TerraneEditor* self, const char* typed) {
                ScriptWorld& world = worldOf(self);
                return world.guarded(TERRANE_ANY_BLOCK,
                                     [&] { return world.numberOf(world.ask(BlockQuestion{textOf(typed)})); });
            },
        .state =
            [](const TerraneEditor* self, TerraneBlock block) {
                return block < worldOf(self).states_.size() ? worldOf(self).states_[block].c_str() : nullptr;
            },
        .get =
            [](TerraneEditor* self, int x, int y, int z) {
                ScriptWorld& world = worldOf(self);
                return world.guarded(TERRANE_ANY_BLOCK, [&] { return world.numberOf(world.blockAt({x, y, z})); });
            },
        .column =
            [](TerraneEditor* self, int x, int z, TerraneEditorColumn* out) {
                return worldOf(self).guarded(false, [&] { return worldOf(self).describe(x, z, *out), true; });
            },
        .top =
            [](TerraneEditor* self, int x, int z, std::int32_t* out) {
                return worldOf(self).guarded(false, [&] { return *out = worldOf(self).topAt(x, z), true; });
            },
        .fill =
            [](TerraneEditor* self, int x0, int y0, int z0, int x1, int y1, int z1, TerraneBlock block) {
                return worldOf(self).guarded(
                    false, [&] { return worldOf(self).fill(Box::between({x0, y0, z0}, {x1, y1, z1}), block), true; });
            },
        .use_layer =
            [](TerraneEditor* self, const char* name) {
                ScriptWorld& world = worldOf(self);
                return world.guarded(false, [&] {
                    world.sendWrites();
                    world.layer_ = textOf(name);
                    world.checkLayer();
                    return true;
                });
            },
        .layers = [](TerraneEditor* self) -> const char* const* { return worldOf(self).layerList_.data(); },
        .run =
            [](TerraneEditor* self, const char* id, std::size_t count, const char* const* names,
               const char* const* values, std::int64_t* voxels, std::int64_t* feature) {
                return worldOf(self).guarded(false, [&] {
                    OperationQuestion question{textOf(id), {}};
                    for (std::size_t at = 0; at < count; ++at)
                        question.options.emplace_back(textOf(names[at]), textOf(values[at]));
                    const ChangeAnswer change = worldOf(self).operate(std::move(question));
                    *voxels = change.voxels;
                    *feature = change.feature;
                    return true;
                });
            },
        .matches =
            [](const TerraneEditor* self, TerraneBlock block, TerraneBlock wanted) {
                const std::vector<Block>& blocks = worldOf(self).blocks_;
                return std::max(block, wanted) < blocks.size() && blockMatches(blocks[block], blocks[wanted]);
            },
    };
}

ScriptEnd ScriptWorld::run()
{
    control_.report(0);
    runEditingScript(*message_.file, table_);
    if (!setup_)
        throwError(ErrorCode::PluginFailed, "its loader did not start it");
    if (const std::optional<Error> problem = setup_->problem())
        throw Exception(*problem);
    ScriptEnd end{setup_->declarations().warnings};
    sendWrites();
    return end;
}

const TerraneSetup* ScriptWorld::start(const char* description, std::span<const TerraneSetting* const> settings)
{
    GeneratorType type;
    type.plugin.folder = message_.file->folder;
    for (const TerraneSetting* setting : settings)
        type.settings.push_back(valueOrThrow(readSetting(setting)));
    SettingsQuestion::Answer answer = ask(SettingsQuestion{textOf(description), type.settings});
    Recipe recipe{.generator = {}, .seed = message_.seed, .settings = {}, .height = message_.height};
    for (const auto& [spec, text] : std::views::zip(type.settings, answer.values))
        recipe.settings[spec.key] = valueOrThrow(spec.parse(text));
    arguments_ = std::move(answer.arguments);
    argumentList_ = listOf(arguments_);
    table_.arguments = argumentList_.data();
    keepLayers(std::move(answer.layers));
    return setup_.emplace(type, recipe, control_).table();
}

TerraneBlock ScriptWorld::numberOf(Block block)
{
    const auto [entry, isNew] = numbers_.emplace(block, static_cast<TerraneBlock>(blocks_.size()));
    if (isNew) {
        blocks_.push_back(block);
        states_.emplace_back(block.state());
    }
    return entry->second;
}

const Tile& ScriptWorld::columnAt(glm::ivec3 voxel)
{
    return columns_.at(voxel, [this](ColumnPos position) {
        return ask(ColumnQuestion{position}, {{}, message_.height, message_.biomes}).tile;
    });
}

std::optional<Block> ScriptWorld::unsentAt(glm::ivec3 voxel)
{
    const glm::ivec3 local = voxel & (chunkSide - 1);
    const auto own = written_.find({chunkOf(voxel.x), chunkOf(voxel.z), chunkOf(voxel.y)});
    if (own == written_.end() || !hasVoxel(own->second.voxels, local))
        return std::nullopt;
    return own->second.blocks.current().at(local);
}

Block ScriptWorld::blockAt(glm::ivec3 voxel)
{
    if (voxel.y < message_.height.min || voxel.y > message_.height.max)
        return {};
    const auto stored = [&] { return columnAt(voxel).at({withinChunk(voxel.x), voxel.y, withinChunk(voxel.z)}); };
    const std::optional<Block> own = unsentAt(voxel);
    const Block block = own ? *own : stored();
    // Only the host knows what covers a write, and how blocks join.
    if (written_.empty() || ((!own || isOnTop_ == true) && !JoinTable::joins(block)))
        return block;
    sendWrites();
    return stored();
}

void ScriptWorld::describe(int x, int z, TerraneEditorColumn& out)
{
    const auto read = [this](ColumnPos position) { return ask(GroundQuestion{position}); };
    const GroundQuestion::Levels levels = grounds_.at({x, 0, z}, read).at(pillarOf({x, 0, z}));
    out.ground = levels.ground;
    out.water = levels.water;
    out.biome = message_.biomes.at(levels.biome).id.c_str();
}

int ScriptWorld::topAt(int x, int z)
{
    const int pillar = pillarOf({x, 0, z});
    if (isOnTop_ == false && std::any_of(written_.lower_bound({chunkOf(x), chunkOf(z), INT_MIN}),
                                         written_.upper_bound({chunkOf(x), chunkOf(z), INT_MAX}),
                                         [&](const auto& entry) { return entry.second.voxels[pillar] != 0; }))
        sendWrites();
    const Tile& tile = columnAt({x, 0, z});

    const auto filledIn = [&](const Chunk& chunk) {
        std::uint32_t bits = 0;
        chunk.forEachRun(pillar, [&](int low, int high, std::uint32_t index) {
            bits |= chunk.palette()[index].isAir() ? 0 : bitRange(low, high);
        });
        return bits;
    };
    for (int chunkY = chunkOf(message_.height.max); chunkY >= tile.firstChunk; --chunkY) {
        std::uint32_t bits = filledIn(tile.chunks[chunkY - tile.firstChunk]);
        if (const auto own = written_.find({chunkOf(x), chunkOf(z), chunkY}); own != written_.end())
            bits = (bits & ~own->second.voxels[pillar]) | filledIn(own->second.blocks.current());
        if (bits != 0)
            return chunkY * chunkSide + std::bit_width(bits) - 1;
    }
    return TERRANE_NO_LEVEL;
}

void ScriptWorld::fill(const Box& box, TerraneBlock number)
{
    constexpr std::int64_t maxChunksInFill = 256;
    constexpr std::size_t maxChunksKept = 512; // The host still has the land under so few, for joining blocks to.
    valueOrThrow(message_.height.requireInside(box));
    if (number >= blocks_.size())
        throwError(ErrorCode::Invalid, "{} is not the number of a block", number);
    if (box.chunks().volume() > maxChunksInFill) {
        const std::string corners =
            std::format("{},{},{},{},{},{}", box.min.x, box.min.y, box.min.z, box.max.x, box.max.y, box.max.z);
        operate({"edit.fill", {{"box", corners}, {"block", states_[number]}, {"layer", layer_}}});
        return;
    }
    if (!isOnTop_)
        checkLayer();
    forEachIn(box.chunks(), [&](ChunkPos at) {
        Written& written = written_[{at.x, at.z, at.y}];
        const Box local = box.within(at);
        written.blocks.fill(local, blocks_[number]);
        for (int z = local.min.z; z <= local.max.z; ++z)
            for (int x = local.min.x; x <= local.max.x; ++x)
                written.voxels[pillarAt(x, z)] |= bitRange(local.min.y, local.max.y);
    });
    if (written_.size() > maxChunksKept)
        sendWrites();
}

void ScriptWorld::checkLayer()
{
    isOnTop_ = ask(WriteQuestion{layer_, {}}).isOnTop;
}

void ScriptWorld::sendWrites()
{
    constexpr std::size_t maxPlanes = Channel::defaultBytes / sizeof(VoxelBits) / 4;
    while (!written_.empty()) {
        WriteQuestion question{layer_, {}};
        for (std::size_t planes = 0; !written_.empty() && planes < maxPlanes;) {
            auto entry = written_.extract(written_.begin());
            const auto [x, z, y] = entry.key();
            question.chunks.push_back({{x, y, z}, entry.mapped().voxels, std::move(entry.mapped().blocks).finish()});
            planes += 1 + question.chunks.back().blocks.planes().size();
        }
        follow(ask(std::move(question)));
    }
}

ChangeAnswer ScriptWorld::operate(OperationQuestion question)
{
    sendWrites();
    isOnTop_.reset();
    ChangeAnswer change = ask(std::move(question));
    follow(change);
    return change;
}

void ScriptWorld::follow(const ChangeAnswer& change)
{
    if (change.changesLand) {
        columns_ = {};
        grounds_ = {};
    }
    for (const ColumnPos position : change.columns)
        columns_.values.erase(position);
    keepLayers(change.layers);
}

void ScriptWorld::keepLayers(std::vector<std::string> names)
{
    layers_ = std::move(names);
    layerList_ = listOf(layers_);
}

} // namespace terrane
