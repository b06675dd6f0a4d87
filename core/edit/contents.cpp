#include "edit/contents.hpp"

#include "base/spelling.hpp"
#include "base/text.hpp"
#include "upgrade/block_entities.hpp"
#include "upgrade/items.hpp"
#include "upgrade/text_components.hpp"

#include <algorithm>
#include <ranges>

namespace terrane {
namespace {

using nbt::Value;

struct ContainerKind {
    std::string_view blockEntity;
    std::size_t slots;
    bool takesLoot;
};

constexpr auto containerKinds = std::to_array<ContainerKind>({{"chest", 27, true},
                                                              {"trapped_chest", 27, true},
                                                              {"barrel", 27, true},
                                                              {"shulker_box", 27, true},
                                                              {"dispenser", 9, true},
                                                              {"dropper", 9, true},
                                                              {"crafter", 9, true},
                                                              {"hopper", 5, true},
                                                              {"brewing_stand", 5, false},
                                                              {"furnace", 3, false},
                                                              {"blast_furnace", 3, false},
                                                              {"smoker", 3, false},
                                                              {"shelf", 3, false}});

/// Returns a well-formed id with its namespace.
std::string parseId(std::string_view text, std::string_view kind)
{
    std::string id = withNamespace(lowered(trimmed(text)));
    std::ranges::replace(id, ' ', '_');
    if (id.size() > 256 || id.ends_with(':') || std::ranges::count(id, ':') > 1 ||
        id.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-./:") != std::string::npos)
        throwError(ErrorCode::Invalid, "{:?} is no name of {}: that has only a to z, digits, _, -, . and /",
                   text.substr(0, 80), kind);
    return id;
}

/// Reads and writes a block entity in its stored data version.
class StoredContents {
public:
    StoredContents(glm::ivec3 voxel, WorldVoxels& world)
        : block_(world.blockAt(voxel)), kind_(StateText(block_.state()).blockEntityKind())
    {
        if (!hasContents(block_))
            throwError(ErrorCode::Invalid, "the block at {},{},{} is {}, which is no sign or container", voxel.x,
                       voxel.y, voxel.z, block_.name());
        others_ = world.attachmentsAt(voxel);
        for (const Attachment& attachment : others_)
            if (attachment.kind == Attachment::Kind::BlockEntity) {
                fields_ = Value::ofPayload(attachment.nbt);
                version_ = attachment.dataVersion == 0 ? version_ : attachment.dataVersion;
            }
        std::erase_if(others_,
                      [](const Attachment& attachment) { return attachment.kind == Attachment::Kind::BlockEntity; });
    }

    BlockContents read() const
    {
        // Contents are shown with the newest release's names, which are what a user types.
        Value fields = fields_;
        Conversion conversion{version_, newest()};
        convertBlockEntity(fields, conversion);
        if (kind_.ends_with("sign"))
            return SignText{sideOf(fields["front_text"]), sideOf(fields["back_text"])};
        const ContainerKind& kind = *std::ranges::find(containerKinds, kind_, &ContainerKind::blockEntity);
        ContainerContents contents{std::vector<ContainerContents::Stack>(kind.slots), fields["LootTable"].asText(),
                                   kind.takesLoot};
        for (const Value& item : fields["Items"].items())
            if (const auto slot = static_cast<std::size_t>(item["Slot"].asInteger()); slot < kind.slots)
                contents.slots[slot] = {item["id"].asText(), item["count"].asInteger(1)};
        return contents;
    }

    void write(const SignText& old, const SignText& text)
    {
        if (text.back != old.back)
            upgradeTo(dataVersions::current);
        for (const auto& [name, before, after] :
             {std::tuple("front_text", &old.front, &text.front), {"back_text", &old.back, &text.back}}) {
            Value side = fields_[name].isCompound() ? fields_[name] : Value::compound();
            std::vector<Value> lines = side["messages"].items();
            lines.resize(after->size(), literalComponent("", version_));
            for (std::size_t line = 0; line < lines.size(); ++line) {
                const std::string key = std::format("Text{}", line + 1);
                const bool differs = (*before)[line] != (*after)[line];
                if (differs)
                    lines[line] = literalComponent((*after)[line], version_);
                if (version_ < dataVersions::twoSidedSigns && after == &text.front && (differs || !fields_[key]))
                    fields_.set(key, lines[line]);
            }
            side.take("filtered_messages");
            side.set("messages", Value::list(std::move(lines)));
            if (version_ >= dataVersions::twoSidedSigns)
                fields_.set(name, std::move(side));
        }
    }

    void write(const ContainerContents& old, const ContainerContents& contents)
    {
        for (const auto& [before, after] : std::views::zip(old.slots, contents.slots))
            if (after.item != before.item && !after.item.empty() && !stackIn(after, version_)["id"]) {
                const auto& known = BlockRegistry::vanilla().items();
                const auto type = known.find(vanillaName(after.item));
                if (type == known.end())
                    throwError(ErrorCode::NotFound, "Minecraft has no item {}", after.item);
                upgradeTo(std::max(dataVersions::current, type->second.versions.first));
            }
        std::vector<Value> items = fields_["Items"].items();
        for (std::size_t slot = 0; slot < contents.slots.size(); ++slot) {
            const ContainerContents::Stack& stack = contents.slots[slot];
            if (stack == old.slots[slot])
                continue;
            const auto isHere = [slot](const Value& item) { return std::cmp_equal(item["Slot"].asInteger(), slot); };
            Value item = stackIn(stack, version_);
            if (const auto kept = std::ranges::find_if(items, isHere);
                kept != items.end() && stack.item == old.slots[slot].item)
                for (const char* key : {"tag", "components", "Damage"})
                    item.set(key, (*kept)[key]);
            std::erase_if(items, isHere);
            item.set("Slot", Value::byte(static_cast<int>(slot)));
            if (!stack.item.empty())
                items.push_back(std::move(item));
        }
        fields_.set("Items", Value::list(std::move(items)));
        if (contents.lootTable != old.lootTable) {
            fields_.take("LootTableSeed");
            fields_.take("LootTable");
            fields_.set("LootTable", contents.lootTable.empty() ? Value() : Value::text(contents.lootTable));
        }
    }

    Patch patchAt(glm::ivec3 local)
    {
        VoxelBits bits{};
        bits[pillarAt(local.x, local.z)] = 1U << local.y;
        fields_.set("id", Value::text(withNamespace(kind_)));
        Patch patch = Patch::of(bits, block_);
        patch.attachments = others_;
        patch.attachments.push_back({Attachment::Kind::BlockEntity, local, {}, {}, version_, fields_.payload()});
        return patch;
    }

private:
    static int newest() { return Release::newest().dataVersion; }

    static SignText::Side sideOf(const Value& side)
    {
        SignText::Side lines;
        for (const auto& [line, message] : std::views::zip(lines, side["messages"].items()))
            line = plainTextOf(message, newest());
        return lines;
    }

    /// The result has no id if `dataVersion` lacks the item.
    static Value stackIn(const ContainerContents::Stack& stack, int dataVersion)
    {
        Value item = Value::compound({{"id", Value::text(stack.item)}, {"count", Value::integer(stack.count)}});
        Conversion conversion{newest(), dataVersion};
        convertItem(item, conversion);
        return item;
    }

    void upgradeTo(int dataVersion)
    {
        Conversion conversion{version_, std::max(version_, dataVersion)};
        convertBlockEntity(fields_, conversion);
        version_ = conversion.to;
    }

    Block block_;
    std::string_view kind_;
    Value fields_ = Value::compound();
    int version_ = dataVersions::current;
    std::vector<Attachment> others_;
};

} // namespace

bool hasContents(Block block)
{
    const std::string_view kind = StateText(block.state()).blockEntityKind();
    return kind.ends_with("sign") || std::ranges::contains(containerKinds, kind, &ContainerKind::blockEntity);
}

BlockContents contentsAt(glm::ivec3 voxel, WorldVoxels& world)
{
    return StoredContents(voxel, world).read();
}

Edit changeContents(glm::ivec3 voxel, std::function<void(BlockContents&)> change)
{
    const auto draw = [voxel, change = std::move(change)](const EditTarget& target) {
        StoredContents stored(voxel, target.world);
        const BlockContents old = stored.read();
        BlockContents wanted = old;
        change(wanted);
        if (wanted == old)
            return;
        if (wanted.index() != old.index())
            throwError(ErrorCode::Invalid, "the block at {},{},{} has become another", voxel.x, voxel.y, voxel.z);
        requireValid(wanted, old);
        std::visit([&]<class Contents>(const Contents& contents) { stored.write(std::get<Contents>(old), contents); },
                   wanted);

        const glm::ivec3 local = voxel & (chunkSide - 1);
        LayerId owner = Stamp::defaultOwner;
        for (const WorldVoxels::Contribution& written : target.world.contributions(voxel >> 5))
            if (written.patch->blocks.at(local) != Block::unwritten())
                owner = written.owner;
        target.put(voxel >> 5, {.patch = stored.patchAt(local), .amends = owner});
    };
    return {"Edit Contents", {voxel, voxel}, draw};
}

ContainerContents::Stack parseStack(std::string_view item, int count)
{
    if (trimmed(item).empty())
        return {};
    std::string id = parseId(item, "an item");
    const std::string_view name = vanillaName(id);
    const auto& items = BlockRegistry::vanilla().items();
    const int newest = Release::newest().dataVersion;
    const auto found = items.find(name);
    if (!name.empty() && (found == items.end() || !found->second.versions.contains(newest))) {
        // An item's old name is converted to its current one.
        Value old = Value::compound({{"id", Value::text(id)}});
        Conversion conversion{found == items.end() ? newest : found->second.versions.first, newest};
        convertItem(old, conversion);
        if (old["id"].asText() == id)
            throwError(ErrorCode::NotFound, "Minecraft has no item {}; did you mean {}?", name,
                       nearestSpelling(name, items | std::views::keys));
        id = old["id"].asText();
    }
    if (count < 1 || count > stackSizeOf(id))
        throwError(ErrorCode::Invalid, "a slot holds from 1 to {} of {}, not {}", stackSizeOf(id), id, count);
    return {id, count};
}

int stackSizeOf(std::string_view item)
{
    const auto& items = BlockRegistry::vanilla().items();
    const auto found = items.find(vanillaName(item));
    return (found == items.end() ? ItemType() : found->second).stackSize;
}

std::string parseLootTable(std::string_view text)
{
    if (trimmed(text).empty())
        return {};
    std::string id = parseId(text, "a loot table");
    const std::string_view name = vanillaName(id);
    const auto& tables = BlockRegistry::vanilla().lootTables();
    const bool isForOtherThings =
        std::ranges::any_of(std::array{"blocks/", "entities/", "gameplay/", "archaeology/", "spawners/"},
                            [&](const char* folder) { return name.starts_with(folder); });
    if (!name.empty() && !isForOtherThings && !tables.contains(name))
        throwError(ErrorCode::NotFound, "Minecraft has no loot table {}; did you mean {}?", name,
                   nearestSpelling(name, tables | std::views::keys));
    return id;
}

void requireValid(const BlockContents& contents, const BlockContents& before)
{
    precondition(contents.index() == before.index());
    if (const auto* sign = std::get_if<SignText>(&contents)) {
        const auto& old = std::get<SignText>(before);
        for (const auto& [line, oldLine] : std::views::zip(std::array{sign->front, sign->back} | std::views::join,
                                                           std::array{old.front, old.back} | std::views::join))
            if (line != oldLine && (line.size() > SignText::maxLineBytes || line.contains('\n')))
                throwError(ErrorCode::Invalid, "a sign has four lines on a side, each of at most {} bytes",
                           SignText::maxLineBytes);
        return;
    }
    if (contents == before)
        return;
    const auto& container = std::get<ContainerContents>(contents);
    if (!container.lootTable.empty() && !container.takesLoot)
        throwError(ErrorCode::Invalid, "this container takes no loot table");
    if (!container.lootTable.empty() &&
        !std::ranges::all_of(container.slots, &std::string::empty, &ContainerContents::Stack::item))
        throwError(ErrorCode::Invalid,
                   "the game ignores the items of a container that has a loot table; give one or the other");
}

} // namespace terrane
