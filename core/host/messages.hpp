#pragma once

// What the host and a helper say to each other. The host sends a `Request`. The helper answers with an optional error
// and, if there is none, the message's `Reply`. A reply is validated as if a plugin had given it directly.
//
// To add a message, write its struct and its `serialize`, name it in `Request`, and answer it in terrane-helper.

#include "base/text.hpp"
#include "host/plugin_file.hpp"
#include "host/wire.hpp"

#include <boost/mp11/algorithm.hpp>

namespace terrane {

/// Loads a file, tries out its cache backends, and lists its plugins. They arrive without tables, digests or `start`.
struct DescribeMessage {
    using Reply = std::vector<PluginDescriptor>;

    std::shared_ptr<const PluginFile> file;
    /// Has each generator make some tiles too.
    bool tryGenerators = false;
    /// The prefix for the helper's temporary folders. If it is empty, cache backends are not tried.
    std::filesystem::path scratchPrefix;
};

/// Loads a file, and starts the generator that the later messages go to.
struct StartMessage {
    using Reply = Declarations;

    std::shared_ptr<const PluginFile> file;
    std::string recipeDocument;
    std::filesystem::path cacheFolder;
    std::uint64_t sourceDigest = 0;
};

struct TileMessage {
    struct Reply {
        Tile tile;
        /// The height and the biomes are not sent. The reader sets them, and the tile is validated against them.
        HeightRange height{};
        std::span<const Biome> biomes{};
    };

    TileRequest request;
    Guides guides;
};

struct SpawnMessage {
    using Reply = TerraneSpawn;
};

struct FingerprintMessage {
    using Reply = std::uint64_t;

    Area area;
};

/// Runs an editing script, which then asks questions of its own; see script/script_messages.hpp.
struct ScriptMessage {
    std::shared_ptr<const PluginFile> file;
    std::int64_t seed = 0;
    HeightRange height{};
    std::optional<Box> selection{};
    std::vector<Biome> biomes{};
};

using Request =
    std::variant<DescribeMessage, StartMessage, TileMessage, SpawnMessage, FingerprintMessage, ScriptMessage>;

template <class Archive>
void serialize(Archive& archive, bool& flag)
{
    const auto byte = transfer<std::uint8_t>(archive, static_cast<std::uint8_t>(flag));
    if constexpr (Archive::isReading)
        flag = byte != 0;
}

template <class Archive, class Value>
void serialize(Archive& archive, std::optional<Value>& value)
{
    if (transfer<bool>(archive, value.has_value()))
        value.emplace();
    if (value)
        archive(*value);
}

template <class First, class Second>
void serialize(auto& archive, std::pair<First, Second>& pair)
{
    archive(pair.first, pair.second);
}

template <class Archive>
void serialize(Archive& archive, std::filesystem::path& path)
{
    auto text = transfer<std::string>(archive, path.string());
    if constexpr (Archive::isReading)
        path = std::move(text);
}

template <class Archive>
void serialize(Archive& archive, Error& error)
{
    archive(error.code, error.message);
    if constexpr (Archive::isReading)
        Archive::require(error.code <= ErrorCode::Internal);
}

// The helper trusts what the host sends. A file goes after its loader, which has no name if there is none.

template <class Archive>
void serialize(Archive& archive, std::shared_ptr<const PluginFile>& file)
{
    const PluginFile none;
    const PluginFile& sent = file ? *file : none;
    std::shared_ptr<const PluginFile> received;
    for (const PluginFile* part : {sent.loader ? sent.loader.get() : &none, &sent}) {
        auto name = transfer<std::string>(archive, part->name);
        auto bytes = transfer<std::string>(archive, part->bytes);
        auto folder = transfer<std::filesystem::path>(archive, part->folder);
        const auto sources = transfer<std::vector<std::pair<std::string, std::string>>>(archive, part->modules.sources);
        if (!name.empty())
            received = std::make_shared<const PluginFile>(std::move(name), std::move(bytes), 0, received,
                                                          std::move(folder), ScriptModules{{std::from_range, sources}});
    }
    if constexpr (Archive::isReading)
        file = received;
}

void serialize(auto& archive, DescribeMessage& message)
{
    archive(message.file, message.tryGenerators, message.scratchPrefix);
}

void serialize(auto& archive, StartMessage& message)
{
    archive(message.file, message.recipeDocument, message.cacheFolder, message.sourceDigest);
}

void serialize(auto& archive, ScriptMessage& message)
{
    archive(message.file, message.seed, message.height, message.selection, message.biomes);
}

void serialize(auto& archive, Field& field)
{
    archive(field.lattice, field.values);
}

void serialize(auto& archive, TileMessage& message)
{
    auto& [request, guides] = message;
    archive(request, guides.layers, guides.strokes, guides.segments, guides.heightGrids, guides.pads, guides.names,
            guides.works, guides.fields);
}

template <class Archive, class... Kinds>
void serialize(Archive& archive, std::variant<Kinds...>& value)
{
    const auto index = transfer<std::size_t>(archive, value.index());
    if constexpr (Archive::isReading) {
        Archive::require(index < sizeof...(Kinds));
        boost::mp11::mp_with_index<sizeof...(Kinds)>(index, [&](auto at) { value.template emplace<at>(); });
    }
    std::visit(std::ref(archive), value);
}

// The host validates what the helper sends.

template <class Archive>
void serialize(Archive& archive, SettingSpec& spec)
{
    const auto initial = transfer<std::string>(archive, toText(spec.initial));
    const auto choices = transfer<std::string>(archive, joined(spec.choices, "|"));
    archive(spec.declaredType, spec.key, spec.label, spec.help, spec.minimum, spec.maximum, spec.isAdvanced);
    if constexpr (Archive::isReading) {
        const TerraneSetting table{
            sizeof(table),     spec.declaredType,
            spec.key.c_str(),  spec.label.c_str(),
            spec.help.c_str(), initial.c_str(),
            spec.minimum,      spec.maximum,
            choices.c_str(),   spec.isAdvanced ? std::uint32_t{TERRANE_SETTING_IS_ADVANCED} : 0U};
        spec = valueOrThrow(readSetting(&table));
    }
}

template <class Archive>
void serialize(Archive& archive, PluginDescriptor& descriptor)
{
    Plugin& plugin = descriptor.type.plugin; // NOLINT(misc-const-correctness): A reading archive fills it.
    archive(plugin.kind, plugin.id, plugin.name, plugin.description, plugin.version, descriptor.type.settings,
            descriptor.extension, descriptor.error, descriptor.dependencies);
    if constexpr (Archive::isReading)
        Archive::require(isPluginId(plugin.id));
}

template <class Archive>
void serialize(Archive& archive, Block& block)
{
    const auto state = transfer<std::string>(archive, block.state());
    if constexpr (Archive::isReading)
        block = archive.parseBlock(state);
}

template <class Archive>
void serialize(Archive& archive, BlockLook& look)
{
    const auto table = transfer<TerraneBlockLook>(archive, look.toAbi());
    if constexpr (Archive::isReading)
        look = valueOrThrow(BlockLook::from(&table));
}

void serialize(auto& archive, Biome& biome)
{
    archive(biome.id, biome.tint);
}

template <class Archive>
void serialize(Archive& archive, NamedField& field)
{
    archive(field.name, field.low, field.high);
    if constexpr (Archive::isReading)
        Archive::require(isFieldName(field.name));
}

void serialize(auto& archive, Watch& watch)
{
    archive(watch.isTree, watch.isData, watch.stamp);
}

template <class Archive>
void serialize(Archive& archive, Declarations& declared)
{
    const auto looks = transfer<std::vector<std::pair<Block, BlockLook>>>(archive, declared.looks.declared());
    const auto watched = transfer<std::vector<std::pair<std::filesystem::path, Watch>>>(archive, declared.watched);
    archive(declared.biomes, declared.guideReach, declared.bounds, declared.hasFingerprints, declared.warnings,
            declared.dataDigest, declared.proposedHeight, declared.fields, declared.gameVersion, declared.farTolerance);
    if constexpr (Archive::isReading) {
        for (const auto& [block, look] : looks)
            declared.looks.declare(block, look);
        declared.watched.insert_range(watched);
        if (std::optional<Area>& bounds = declared.bounds)
            bounds = Area::between(glm::clamp(bounds->min, -worldReach, worldReach),
                                   glm::clamp(bounds->max, -worldReach, worldReach));
        const int reach = declared.guideReach.value_or(0);
        Archive::require(!declared.biomes.empty() && reach >= 0 && reach <= int{TERRANE_LONGEST_GUIDE_REACH});
        Archive::require(declared.proposedHeight.value_or(HeightRange()).validate().has_value());
    }
}

template <class Archive>
void serialize(Archive& archive, Chunk& chunk)
{
    auto palette = transfer<std::vector<Block>>(archive, chunk.palette());
    auto planes = transfer<std::vector<VoxelBits>>(archive, chunk.planes());
    if constexpr (Archive::isReading) {
        chunk = Chunk(std::move(palette), std::move(planes));
        Archive::require(chunk.isValid());
    }
}

template <class Archive>
void serialize(Archive& archive, Attachment& attachment)
{
    archive(attachment.kind, attachment.voxel, attachment.offset, attachment.orientation.turns,
            attachment.orientation.mirrored, attachment.dataVersion, attachment.nbt);
    if constexpr (Archive::isReading)
        Archive::require(attachment.kind <= Attachment::Kind::Entity && (attachment.orientation.turns & ~3) == 0 &&
                         glm::all(glm::lessThanEqual(glm::abs(attachment.offset), glm::dvec3(0.5))));
}

template <class Archive>
void serialize(Archive& archive, TileMessage::Reply& reply)
{
    auto& [tile, height, biomes] = reply;
    // Surfaces travel in the ABI's form, so that the code that validates a plugin's columns validates them too.
    std::array<TerraneColumn, chunkArea> columns;
    std::vector<Block> canopies;
    if constexpr (!Archive::isReading)
        canopies = writeSurfaces(tile, columns);
    archive(tile.chunks, columns, canopies, tile.attachments, tile.warnings, tile.biomeCells.numbers.values,
            tile.fieldValues, tile.times);
    if constexpr (Archive::isReading) {
        tile.firstChunk = tile.biomeCells.numbers.firstChunk = height.firstChunk();
        Archive::require(tile.biomeCells.empty() ||
                         std::ssize(tile.biomeCells.numbers.values) ==
                             std::ptrdiff_t{height.chunkCount()} * Cells<std::uint16_t>::inChunk);
        tile.biomeCells.resolve(biomes);
        Archive::require(tile.fieldValues.empty() || tile.fieldValues.size() == chunkArea);
        readSurfaces(columns, canopies, height, biomes, tile);
        Archive::require(std::ssize(tile.chunks) == height.chunkCount());
        const Box inside{{0, height.min, 0}, {chunkSide - 1, height.max, chunkSide - 1}};
        for (const Attachment& attachment : tile.attachments)
            Archive::require(inside.contains(attachment.voxel));
    }
}

} // namespace terrane
