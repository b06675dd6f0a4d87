#include "host/messages.hpp"

#include "base/text.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

namespace terrane {
namespace {

void write(WireWriter& out, const SettingSpec& spec)
{
    out.put(spec.type);
    for (const std::string& text : {spec.key, spec.label, spec.help, toText(spec.initial), joined(spec.choices, "|")})
        out.put(text);
    out.put(spec.minimum);
    out.put(spec.maximum);
}

SettingSpec readSetting(WireReader& in)
{
    const auto type = in.get<std::uint8_t>();
    const auto [key, label, help, initial, choices] = std::array{in.text(), in.text(), in.text(), in.text(), in.text()};
    const TerraneSetting setting{
        sizeof(setting),  type,           key.c_str(), label.c_str(), help.c_str(), initial.c_str(), in.get<double>(),
        in.get<double>(), choices.c_str()};
    return valueOrThrow(SettingSpec::read(&setting));
}

/// Parsing would take a tenth as long as generating the tile.
Block readBlock(WireReader& in)
{
    thread_local boost::unordered_flat_map<std::string, Block> known;
    const std::string state = in.text();
    if (const auto found = known.find(state); found != known.end())
        return found->second;
    return known[state] = valueOrThrow(Block::parse(state));
}

} // namespace

std::size_t sizeOnWire(const PluginFile& file)
{
    return file.bytes.size() + (file.loader ? file.loader->bytes.size() : 0);
}

void write(WireWriter& out, const PluginFile& file)
{
    const PluginFile none;
    for (const PluginFile* part : {file.loader ? file.loader.get() : &none, &file}) {
        out.put(part->name);
        out.put(part->bytes);
    }
}

PluginFile readFile(WireReader& in)
{
    const auto loader = std::make_shared<const PluginFile>(PluginFile{in.text(), in.text(), 0, nullptr});
    return {in.text(), in.text(), 0, loader->name.empty() ? nullptr : loader};
}

void write(WireWriter& out, std::span<const Offer> offers)
{
    out.put(offers.size());
    for (const auto& [type, extension, error, dependencies] : offers) {
        const Plugin& plugin = type.plugin;
        for (const std::string& text : {plugin.kind, plugin.id, plugin.name, plugin.description})
            out.put(text);
        out.put(plugin.version);
        out.put(extension);
        out.put(error.value_or(Error()).message);
        out.put(type.settings.size());
        for (const SettingSpec& spec : type.settings)
            write(out, spec);
        out.put(dependencies.size());
        for (const std::filesystem::path& library : dependencies)
            out.put(library.native());
    }
}

std::vector<Offer> readOffers(WireReader& in, std::uint64_t digest)
{
    std::vector<Offer> offers;
    for (auto left = in.get<std::size_t>(); left > 0; --left) {
        Offer& offer = offers.emplace_back();
        offer.type.plugin = {in.text(), in.text(), in.text(), in.text(), in.get<std::uint32_t>(), nullptr, digest};
        WireReader::require(isPluginId(offer.type.plugin.id));
        offer.extension = in.text();
        if (std::string message = in.text(); !message.empty())
            offer.error = Error{std::move(message)};
        for (auto settings = in.get<std::size_t>(); settings > 0; --settings)
            offer.type.settings.push_back(readSetting(in));
        for (auto libraries = in.get<std::size_t>(); libraries > 0; --libraries)
            offer.dependencies.emplace(in.text());
    }
    return offers;
}

void write(WireWriter& out, const Declarations& declarations)
{
    out.put(declarations.looks.declared().size());
    for (const auto& [name, look] : declarations.looks.declared()) {
        out.put(name);
        out.put(look.toAbi());
    }
    out.put(declarations.biomes.size());
    for (const Biome& biome : declarations.biomes) {
        out.put(biome.id);
        out.put(biome.tint);
    }
    out.put(declarations.guideReach.value_or(-1));
    out.put(declarations.fingerprints);
    out.put(declarations.bounds.has_value());
    out.put(declarations.bounds.value_or(Area()));
    out.put(declarations.watched.size());
    for (const auto& [path, stamp] : declarations.watched) {
        out.put(path.native());
        out.put(stamp);
    }
    out.put(declarations.warnings.size());
    for (const std::string& warning : declarations.warnings)
        out.put(warning);
}

Declarations readDeclarations(WireReader& in)
{
    Declarations declarations;
    for (auto left = in.get<std::size_t>(); left > 0; --left) {
        const Block block = readBlock(in);
        const auto look = in.get<TerraneBlockLook>();
        declarations.looks.declare(block, valueOrThrow(BlockLook::from(&look)));
    }
    for (auto left = in.get<std::size_t>(); left > 0; --left)
        declarations.biomes.push_back({in.text(), in.get<Colour>()});
    if (const int reach = in.get<int>(); reach >= 0)
        declarations.guideReach = reach;
    declarations.fingerprints = in.flag();
    const bool isBounded = in.flag();
    if (const auto bounds = in.get<Area>(); isBounded)
        declarations.bounds = Area::between(glm::clamp(bounds.min, -worldReach, worldReach),
                                            glm::clamp(bounds.max, -worldReach, worldReach));
    for (auto left = in.get<std::size_t>(); left > 0; --left)
        declarations.watched.insert({in.text(), in.get<std::uint64_t>()});
    for (auto left = in.get<std::size_t>(); left > 0; --left)
        declarations.warnings.push_back(in.text());
    WireReader::require(!declarations.biomes.empty() && declarations.guideReach <= int{TERRANE_LONGEST_GUIDE_REACH});
    return declarations;
}

void write(WireWriter& out, const Guides& guides)
{
    const auto putAll = [&](const auto&... arrays) { (out.putArray(std::span(arrays)), ...); };
    putAll(guides.layers, guides.marks, guides.segments, guides.patches, guides.pads);
    out.put(guides.names.size());
    for (const std::string& name : guides.names)
        out.put(name);
}

Guides readGuides(WireReader& in)
{
    Guides guides;
    const auto getAll = [&]<class... Arrays>(Arrays&... arrays) { ((arrays = in.array<Arrays>()), ...); };
    getAll(guides.layers, guides.marks, guides.segments, guides.patches, guides.pads);
    guides.names.resize(in.get<std::size_t>());
    for (std::string& name : guides.names)
        name = in.text();
    return guides;
}

void write(WireWriter& out, const Tile& tile)
{
    const auto putBlocks = [&](std::span<const Block> blocks) {
        out.put(blocks.size());
        for (const Block block : blocks)
            out.put(block.state());
    };
    for (const Chunk& chunk : tile.chunks) {
        putBlocks(chunk.palette());
        out.putArray(chunk.planes());
    }
    std::vector<Block> canopies{Block()};
    std::array<TerraneColumn, chunkArea> columns;
    TerraneBlock canopy = 0;
    for (const auto& [surface, column] : std::views::zip(tile.surfaces, columns)) {
        if (canopies[canopy] != surface.canopy) {
            canopy = static_cast<TerraneBlock>(std::ranges::find(canopies, surface.canopy) - canopies.begin());
            if (canopy == canopies.size())
                canopies.push_back(surface.canopy);
        }
        column = {surface.ground.value_or(TERRANE_NO_LEVEL),
                  surface.water.value_or(TERRANE_NO_LEVEL),
                  surface.biome,
                  surface.tint,
                  canopy,
                  surface.canopyHeight,
                  surface.canopyCover};
    }
    out.put(columns);
    putBlocks(canopies);
    out.put(tile.attachments.size());
    for (const Attachment& attachment : tile.attachments) {
        out.put(attachment.kind == Attachment::Kind::Entity);
        out.put(attachment.voxel);
        out.put(attachment.offset);
        out.put(attachment.dataVersion);
        out.put(attachment.nbt);
    }
    out.put(tile.warnings.size());
    for (const std::string& warning : tile.warnings)
        out.put(warning);
}

Tile readTile(WireReader& in, HeightRange height, std::span<const Biome> biomes)
{
    const auto getBlocks = [&] {
        std::vector<Block> blocks;
        for (auto left = in.get<std::size_t>(); left > 0; --left)
            blocks.push_back(readBlock(in));
        return blocks;
    };
    Tile tile{height.firstChunk(), {}, {}};
    tile.chunks.reserve(height.chunkCount());
    for (int left = height.chunkCount(); left > 0; --left) {
        auto palette = getBlocks();
        tile.chunks.emplace_back(std::move(palette), in.array<std::vector<VoxelBits>>());
        WireReader::require(tile.chunks.back().valid());
    }
    const auto columns = in.get<std::array<TerraneColumn, chunkArea>>();
    readSurfaces(columns, getBlocks(), height, biomes, tile);
    for (auto left = in.get<std::size_t>(); left > 0; --left) {
        tile.attachments.push_back({in.flag() ? Attachment::Kind::Entity : Attachment::Kind::BlockEntity,
                                    in.get<glm::ivec3>(),
                                    in.get<glm::dvec3>(),
                                    {},
                                    in.get<int>(),
                                    in.text()});
        WireReader::require(glm::all(glm::lessThanEqual(glm::abs(tile.attachments.back().offset), glm::dvec3(0.5))));
        WireReader::require(Box{{0, height.min, 0}, {chunkSide - 1, height.max, chunkSide - 1}}.contains(
            tile.attachments.back().voxel));
    }
    for (auto left = in.get<std::size_t>(); left > 0; --left)
        tile.warnings.push_back(in.text());
    return tile;
}

} // namespace terrane
