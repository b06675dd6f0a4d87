#include "export/minecraft_converter.hpp"

#include "edit/shape.hpp"
#include "export/entity_placement.hpp"
#include "formats/vanilla_biomes.hpp"
#include "upgrade/block_entities.hpp"
#include "upgrade/entities.hpp"
#include "upgrade/text_components.hpp"

#include <ranges>

namespace terrane {
namespace {

using nbt::Value;

int versionOfNames(int patchVersion)
{
    return patchVersion == 0 ? dataVersions::current : patchVersion;
}

/// Calls `visit(block, patch, corner, voxels)` for each block in `part` that passes `wanted(block, patch)`.
void forEachWantedBlock(const Slice& slice, const Box& part, const auto& wanted, const auto& visit)
{
    for (std::size_t index = 0; index < slice.patches.size(); ++index) {
        const Patch& patch = slice.patches[index];
        const ChunkPos at = slice.placeOf(index);
        if (part.within(at).empty())
            continue;
        for (std::uint32_t entry = 0; entry < patch.blocks.palette().size(); ++entry) {
            const Block block = patch.blocks.palette()[entry];
            if (block == Block() || block == Block::unwritten() || !wanted(block, patch))
                continue;
            VoxelBits voxels = patch.blocks.select(std::array{entry});
            keepOnly(voxels, Shape::box(part).in(at));
            if (!isEmpty(voxels))
                visit(block, patch, at * chunkSide, voxels);
        }
    }
}

const auto& findOrCompute(auto& map, std::shared_mutex& mutex, const auto& key, const auto& make)
{
    {
        const std::shared_lock lock(mutex);
        if (const auto known = map.find(key); known != map.end())
            return known->second;
    }
    auto made = make();
    const std::scoped_lock lock(mutex);
    return map.emplace(key, std::move(made)).first->second;
}

} // namespace

std::string MinecraftConverter::Placed::payloadWithPlace() &&
{
    for (int axis = 0; axis < 3; ++axis)
        fields.set(std::string(1, "xyz"[axis]), Value::integer(voxel[axis]));
    return fields.payload();
}

int MinecraftConverter::versionOf(Block block, int from)
{
    return findOrCompute(versions_, mutex_, std::pair(block, from), [&] {
        const int needed =
            versionNeededBy(block, versionOfNames(from), job_.release.dataVersion, job_.generator.looks());
        // A block that no known release has may be from a future one.
        return needed == 0 && from > Release::newest().dataVersion ? from : needed;
    });
}

MinecraftConverter::Versions MinecraftConverter::versionsNeeded(const Slice& slice, const Box& part)
{
    Versions needs;
    forEachWantedBlock(
        slice, part,
        [&](Block block, const Patch& patch) { return versionOf(block, patch.dataVersion) > needs.blocks; },
        [&](Block block, const Patch& patch, glm::ivec3, const VoxelBits&) {
            needs.blocks = versionOf(block, patch.dataVersion);
        });
    slice.forEachAttachment([&](glm::ivec3 voxel, const Attachment& attachment) {
        int& newest = attachment.kind == Attachment::Kind::Entity ? needs.entities : needs.blockEntities;
        if (part.contains(voxel))
            newest = std::max(newest, attachment.dataVersion);
    });
    return needs;
}

const ConvertedBlock& MinecraftConverter::convertBlock(Block block, int from, int to)
{
    return findOrCompute(blocks_, mutex_, std::tuple(block, from, to), [&] {
        // Some files hold blocks that are newer than their data version. The game's upgrade lets those through.
        if (use_ == Use::Schematic && !job_.request.release && from == to && block != Block::unwritten()) {
            const auto history = BlockRegistry::vanilla().history(vanillaName(block.name()));
            from = to = std::max({to, versionOf(block, from), history.empty() ? 0 : history.front()->versions.first});
        }
        return ConvertedBlock(block == Block::unwritten() ? Block() : block, versionOfNames(from), to,
                              job_.generator.looks(), use_ == Use::CopyOfSave);
    });
}

void MinecraftConverter::warnAboutBlocks(const Slice& slice, const Box& part, int to)
{
    forEachWantedBlock(
        slice, part,
        [&](Block block, const Patch& patch) { return !convertBlock(block, patch.dataVersion, to).note.kind.empty(); },
        [&](Block block, const Patch& patch, glm::ivec3 corner, const VoxelBits& voxels) {
            const auto pillar = static_cast<int>(std::ranges::find_if(voxels, std::identity()) - voxels.begin());
            const auto& [kind, name, advice] = convertBlock(block, patch.dataVersion, to).note;
            job_.warn(kind, name,
                      corner + glm::ivec3(pillar % chunkSide, std::countr_zero(voxels[pillar]), pillar / chunkSide),
                      advice);
        });
}

std::string_view MinecraftConverter::biomeFor(std::string_view id, int to, glm::ivec3 place)
{
    const std::size_t nearest = nearestVanillaBiome(id);
    const VanillaBiome& biome = vanillaBiomes()[nearest];
    if (id.substr(id.find(':') + 1) != biome.name)
        job_.warn("biomes become those of Minecraft most like them", std::format("{} as {}", id, biome.name), place);
    const std::string_view release = Release::of(to).name;
    if (to < dataVersions::flatChunks && biome.numbers.empty()) {
        job_.warn(std::format("Minecraft {} lacks the biome {}, so it is not painted", release, biome.name), {}, place,
                  "paint another");
        return {};
    }
    if (biome.since <= to)
        return vanillaBiomeId(nearest);
    job_.warn(std::format("Minecraft {} lacks the biome {}, so it becomes {}", release, biome.name, biome.standIn), {},
              place,
              use_ == Use::CopyOfSave
                  ? "paint another"
                  : std::format("export for {} or later, or paint another", Release::of(biome.since).name));
    return vanillaBiomeId(nearestVanillaBiome(biome.standIn));
}

std::optional<Value> MinecraftConverter::convertAttachment(const Attachment& attachment, glm::ivec3 voxel, int to)
{
    const bool isEntity = attachment.kind == Attachment::Kind::Entity;
    Conversion conversion{attachment.dataVersion == 0 ? to : attachment.dataVersion, to};
    Result<Value> fields = attempt([&] {
        Value value = Value::ofPayload(attachment.nbt);
        if (conversion.from != to || (isEntity && !value["id"].asText().contains(':')))
            (isEntity ? convertEntity : convertBlockEntity)(value, conversion);
        return value;
    });
    if (!fields) {
        job_.warn("entities and block entities whose NBT is damaged are left out", {}, voxel, "make them anew");
        return std::nullopt;
    }
    const std::string_view source = Release::of(conversion.from).name;
    // A new save's chunk may have an earlier data version, from which the game upgrades it.
    const std::string_view target = use_ == Use::NewSave ? job_.release.name : Release::of(to).name;
    const std::string advice = conversion.from > to && use_ != Use::CopyOfSave
                                   ? std::format("export for {} or later", source)
                                   : "check them in the game";
    for (const std::string& loss : conversion.losses)
        job_.warn(std::format("this cannot be converted from Minecraft {} to {}, so it is left out", source, target),
                  loss, voxel, advice);
    // Terrane converts only common data, and the game cannot downgrade at all.
    const std::string id = (*fields)["id"].asText();
    const bool isUncommon = (id.contains(':') && vanillaName(id).empty()) ||
                            ((*fields)["Health"] && (*fields)["HurtTime"] && !id.ends_with("armor_stand"));
    if (conversion.from > Release::newest().dataVersion && conversion.from > to)
        job_.warn(
            std::format("entities and block entities from a later release than {} are written as they are", target), id,
            voxel, "open it only in that release");
    else if (source != Release::of(to).name &&
             (conversion.from > to ? isEntity || conversion.from > dataVersions::current : isUncommon))
        job_.warn(std::format("these are from Minecraft {}, and may lose details in {}", source, target), id, voxel,
                  advice);
    return *std::move(fields);
}

std::optional<Value> MinecraftConverter::blockEntityFor(const ConvertedBlock& block, const Attachment* stored,
                                                        glm::ivec3 voxel, int to)
{
    std::optional<Value> fields = stored ? convertAttachment(*stored, voxel, to) : std::nullopt;
    const std::string id = fields ? (*fields)["id"].asText() : "";
    // A mod's block entities pass through unchecked.
    if (fields && (block.state.type() == nullptr || (id.contains(':') && vanillaName(id).empty())))
        return fields;
    const bool hasBecomeState =
        std::ranges::any_of(std::array{"bed", "flower_pot", "noteblock"}, std::bind_front(isBlockEntityOfKind, id));
    if (fields && (block.blockEntity.empty() || (!id.empty() && !isBlockEntityOfKind(id, block.blockEntity)))) {
        if (!hasBecomeState)
            job_.warn("block entities that do not belong to their blocks are left out", id, voxel,
                      "place those blocks again");
        fields.reset();
    }
    // The game creates no block entity for a moving piston, and an empty one would turn it into air.
    if (block.blockEntity.empty() || (!fields && block.blockEntity == "minecraft:piston"))
        return std::nullopt;
    Value result = fields.value_or(Value::compound());
    result.set("id", Value::text(block.blockEntity));
    const auto& tables = BlockRegistry::vanilla().lootTables();
    if (const auto table = tables.find(vanillaName(result["LootTable"].asText()));
        table != tables.end() && !table->second.contains(std::max(job_.release.dataVersion, dataVersions::java114)))
        job_.warn(std::format("Minecraft {} lacks these loot tables, so their containers are empty", job_.release.name),
                  table->first, voxel, "choose others");
    if (to < dataVersions::namedBlocks)
        addLegacyFields(result, block.state);
    for (const char* name : {"color", "Base", "SkullType", "Rot"})
        if (fields && stored != nullptr && Conversion{stored->dataVersion, to}.upgradesPast(dataVersions::namedBlocks))
            result.take(name);
    for (const char* line : {"Text1", "Text2", "Text3", "Text4"})
        if (to < dataVersions::twoSidedSigns && block.blockEntity.ends_with("sign") && !result[line])
            result.set(line, literalComponent("", to));
    return result;
}

std::vector<MinecraftConverter::Placed> MinecraftConverter::blockEntitiesIn(const Slice& slice, const Box& part, int to)
{
    std::map<std::tuple<int, int, int>, const Attachment*> places;
    forEachWantedBlock(
        slice, part,
        [&](Block block, const Patch& patch) {
            return !convertBlock(block, patch.dataVersion, to).blockEntity.empty();
        },
        [&](Block, const Patch&, glm::ivec3 corner, const VoxelBits& voxels) {
            forEachVoxel(voxels, [&](glm::ivec3 local) {
                places[{corner.x + local.x, corner.y + local.y, corner.z + local.z}];
            });
        });
    slice.forEachAttachment([&](glm::ivec3 voxel, const Attachment& attachment) {
        if (attachment.kind == Attachment::Kind::BlockEntity && part.contains(voxel))
            places[{voxel.x, voxel.y, voxel.z}] = &attachment;
    });
    std::vector<Placed> found;
    for (const auto& [place, stored] : places) {
        const auto voxel = std::make_from_tuple<glm::ivec3>(place);
        const Patch& patch = *slice.at(chunkOf(voxel.y));
        if (auto fields = blockEntityFor(convertBlock(patch.blocks.at(voxel & (chunkSide - 1)), patch.dataVersion, to),
                                         stored, voxel, to))
            found.push_back({voxel - origin(), *std::move(fields)});
    }
    return found;
}

std::optional<MinecraftConverter::Placed> MinecraftConverter::entityFor(const Attachment& entity, glm::ivec3 voxel,
                                                                        int to, bool isOriginal)
{
    std::optional<Value> fields = convertAttachment(entity, voxel, to);
    if (!fields)
        return std::nullopt;
    const EntityPlacement placement{glm::dvec3(voxel - origin()) + 0.5 + entity.offset, entity.orientation, to,
                                    isOriginal || use_ == Use::Schematic};
    placement.apply(*fields);
    return Placed{placement.anchorOf(*fields), *std::move(fields)};
}

} // namespace terrane
