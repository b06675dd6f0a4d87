#include "base/text.hpp"
#include "export/luanti_folder.hpp"
#include "export/writers.hpp"
#include "formats/block_registry.hpp"
#include "formats/bytes.hpp"
#include "luanti/block_encoder.hpp"
#include "system/files.hpp"

namespace terrane {
namespace {

/// Luanti makes no map beyond this.
constexpr int luantiReach = 30'912;
constexpr std::string_view shardFolder = "shards";

Box boxInLuanti(ExportJob& job, const Box& box)
{
    const Box limits{glm::ivec3(-luantiReach), glm::ivec3(luantiReach - 1)};
    const Box inside = box.clippedTo(limits);
    if (inside == box)
        return box;
    const std::string range = std::format("x and z run from {} to {} in Luanti", limits.min.x, limits.max.x);
    if (!job.request.clips || inside.empty())
        throwError(inside.empty() ? ErrorCode::Invalid : ErrorCode::OutOfRange, "{}; give a box within that", range);
    job.warn(range + ", so the rest is left out");
    return inside;
}

void requireLuantiOptions(const ExportJob& job)
{
    const ExportRequest& request = job.request;
    if (request.hasBorder || request.outside.value_or(ExportRequest::Outside::Void) != ExportRequest::Outside::Void)
        throwError(ErrorCode::Invalid, "a Luanti world has no border, and only void around it");
    if (request.gameMode > ExportRequest::GameMode::Creative)
        throwError(ErrorCode::Invalid, "Luanti has only the game modes survival and creative");
    // Three quotes would start a value of several lines in world.mt.
    if (const std::string name = job.name();
        name.find_first_of("\r\n") != std::string::npos || trimmed(name) == R"(""")")
        throwError(ErrorCode::Invalid, "Luanti cannot store the name {:?}; give another", name);
}

/// Lists the squares of 512 m that a box touches, clipped to it. They are written, and shared out among shards, in this
/// order.
std::vector<Box> squaresOf(const Box& box)
{
    constexpr int shift = 9;
    std::vector<Box> squares;
    forEachIn({{box.min.x >> shift, 0, box.min.z >> shift}, {box.max.x >> shift, 0, box.max.z >> shift}},
              [&](glm::ivec3 at) {
                  const glm::ivec3 corner = at * (1 << shift);
                  squares.push_back(
                      box.clippedTo({{corner.x, box.min.y, corner.z}, {corner.x + 511, box.max.y, corner.z + 511}}));
              });
    return squares;
}

void warnAboutNodes(ExportJob& job, const Slice& slice, const NodeMap& nodes)
{
    for (const Patch& patch : slice.patches)
        for (const Block block : patch.blocks.palette())
            if (const MappedNode& node = nodes.of(block); node.match == MappedNode::Match::Looks)
                job.warn(node.name == "air" ? "small blocks that have no node are left out"
                                            : "blocks that have no node become one that looks like them",
                         block.name().starts_with("color:") ? "colours" : shortName(block.name()), {},
                         "a mapping of nodes can choose others");
    slice.forEachAttachment([&](glm::ivec3 voxel, const Attachment&) {
        job.warn("entities, and the contents of chests and signs, are left out", {}, voxel);
    });
}

/// These lists are given whole, since they are what a user writes rules from.
void warnAboutUnmappedNodes(ExportJob& job, const NodeMap& nodes)
{
    constexpr std::size_t maxNamed = 1000;
    for (const auto& [match, kind] :
         {std::pair(MappedNode::Match::KeptName, "blocks that are not Minecraft's keep their names"),
          {MappedNode::Match::Lacking, "no rule replaces these nodes of Minetest Game"}})
        if (const std::set<std::string> names = nodes.chosenBy(match); !names.empty())
            job.warn(kind, joined(names | std::views::take(maxNamed)), {}, "map those that the game lacks");
}

/// Returns the records of a square's map blocks.
std::string recordsOf(ExportJob& job, const Box& square, const NodeMap& nodes, const JobControl& control)
{
    const Box loaded = square.grownBy(chunkSide).clippedTo(job.box);
    const Box chunks = loaded.chunks();
    std::vector<std::shared_ptr<const Column>> columns(static_cast<std::size_t>(chunks.size().x) * chunks.size().z);
    forEachColumnIn(loaded, control.stage(0, 2), [&](std::size_t number, ColumnPos position) {
        const Slice slice = job.slice(position);
        warnAboutNodes(job, slice, nodes);
        columns[number] = std::make_shared<const Column>(columnOfNodes(slice, nodes));
    });
    const auto air = std::make_shared<const Column>(0, std::vector<std::shared_ptr<const Section>>(), Tints());
    const auto find = [&](ColumnPos at) {
        return chunks.contains(ChunkPos(at.x, chunks.min.y, at.z))
                   ? columns[at.x - chunks.min.x + chunks.size().x * (at.z - chunks.min.z)]
                   : air;
    };
    std::vector<std::string> records(columns.size());
    forEachColumnIn(square, control.stage(1, 2), [&](std::size_t number, ColumnPos position) {
        BlockEncoder encoder;
        forEachMapBlock(Neighbourhood::around(position, find), position, square, nodes, [&](const MapBlock& block) {
            LuantiMapFile::appendRecord(records[number], block.position, encoder.encode(block));
        });
    });
    return joined(records, "");
}

void writeLuantiWorld(ExportJob& job)
{
    requireLuantiOptions(job);
    job.box = boxInLuanti(job, job.box);
    const NodeRules rules = NodeRules::parse(job.request.nodeRules);
    const NodeMap nodes(rules, job.generator.looks());
    const Shard shard = job.request.shard;
    create_directories(shard.count > 1 ? job.file / shardFolder : job.file);
    std::optional<LuantiMapFile> map;
    if (shard.count == 1)
        map.emplace(job.file / "map.sqlite");

    const std::vector<Box> squares = squaresOf(job.box);
    for (std::size_t number = shard.index; number < squares.size(); number += shard.count) {
        const std::string records = recordsOf(
            job, squares[number], nodes, job.control.stage(static_cast<int>(number), static_cast<int>(squares.size())));
        if (map)
            map->add(records);
        else
            writeFile(job.file / shardFolder / std::to_string(number), records);
    }
    warnAboutUnmappedNodes(job, nodes);
    if (map) {
        map->finish();
        writeLuantiSettings(job, job.file, rules.game);
    }
}

/// The new files are moved in only once all are written, so that a failure leaves the shards as they were.
void joinLuantiShards(ExportJob& job, const std::filesystem::path& folder)
{
    removeAll(job.file);
    create_directories(job.file);
    {
        LuantiMapFile map(job.file / "map.sqlite");
        const std::size_t count = squaresOf(job.box).size();
        for (std::size_t number = 0; number < count; ++number)
            map.add(readWhole(folder / shardFolder / std::to_string(number)));
        map.finish();
    }
    writeLuantiSettings(job, job.file, NodeRules::parse(job.request.nodeRules).game);
    for (const char* name : {"map.sqlite", "map_meta.txt", "worldmods", "world.mt"})
        renameFile(job.file / name, folder / name);
    removeAll(folder / shardFolder);
}

constexpr SaveType luantiWorlds{"Luanti", roleInLuantiWorld, contentOfLuantiWorld, isOpenInLuanti, joinLuantiShards};

} // namespace

std::string readNodeRules(const std::filesystem::path& file)
{
    const Result<std::string> text = attempt([&] { return readStart(file, NodeRules::maxBytes + 1); });
    if (!text)
        throwError(text.error().code, "cannot use {}: {}", file.string(), text.error().message);
    NodeRules::parse(*text, file.string());
    return *text;
}

constexpr ExportFormat luantiExport{"luanti", "", "Luanti world", writeLuantiWorld, false, &luantiWorlds};

} // namespace terrane
