#include "export/deflate_spool.hpp"
#include "export/strip.hpp"
#include "export/writers.hpp"

#include "voxel/look_rules.hpp"
#include "voxel/luanti_names.hpp"
#include "voxel/param2.hpp"

namespace terrane {
namespace {

constexpr char alwaysPlaced = 127;

class NodeTable {
public:
    explicit NodeTable(ExportJob& job) : job_(job) {}

    /// Returns the index of the node's name times 256, plus its param2.
    std::uint32_t numberOf(Block block)
    {
        const auto [known, isNew] = numbers_.try_emplace(block);
        if (!isNew)
            return known->second;
        const auto [name, param2] = nodeOf(block);
        const auto place = static_cast<std::uint32_t>(std::ranges::find(names_, name) - names_.begin());
        if (place == 65'535)
            throwError(ErrorCode::TooLarge, "it has more than the format's 65535 kinds of node");
        if (place == names_.size())
            names_.push_back(name);
        return known->second = place << 8 | static_cast<std::uint32_t>(param2);
    }

    void appendTo(std::string& bytes) const
    {
        append(bytes, static_cast<std::uint16_t>(names_.size()));
        for (const std::string& name : names_) {
            append(bytes, static_cast<std::uint16_t>(name.size()));
            bytes += name;
        }
    }

private:
    LuantiNode nodeOf(Block block)
    {
        if (block.isAir())
            return {"air"};
        if (block.name().starts_with("color:")) {
            job_.warn("colours become the nearest nodes");
            const auto hasNode = [](Block solid) { return luantiNodeLike(solid).has_value(); };
            return luantiNodeLike(nearestSolidBlock(job_.generator.looks().of(block).colour, hasNode))
                .value_or(LuantiNode());
        }
        if (!block.name().starts_with("minecraft:"))
            return {std::string(block.name().substr(block.name().starts_with("luanti:") ? 7 : 0)), param2Of(block)};
        const std::optional<LuantiNode> node = luantiNodeLike(block);
        if (node)
            job_.warn("Minecraft's blocks become the nodes of Minetest Game most like them", block.name());
        else
            job_.warn("blocks that Minetest Game lacks keep their names, without their properties", block.name(), {},
                      "give them aliases");
        return node.value_or(LuantiNode{std::string(block.name())});
    }

    ExportJob& job_;
    std::map<Block, std::uint32_t> numbers_;
    std::vector<std::string> names_;
};

void writeMts(ExportJob& job)
{
    job.requireSize(32'767, 1 << 28);
    const glm::ivec3 size = job.box.size();
    NodeTable nodes(job);
    DeflateSpool spool(job.scratchFile(), Wrapper::Zlib);
    const int strips = Strip::countIn(job.box);
    for (int row = 0; row < strips; ++row) {
        const JobControl control = job.control.stage(row, strips);
        Strip strip(job, row, control.stage(0, 2));
        strip.assignNumbers([&](Block block, int) { return nodes.numberOf(block); });
        for (const Slice& slice : strip.slices())
            slice.forEachAttachment(
                [&](glm::ivec3, const Attachment&) { job.warn("entities and block entities are left out"); });
        ExportJob::forEach(strip.box().size().z, control.stage(1, 2), [&](std::size_t offset) {
            const int z = strip.box().min.z + static_cast<int>(offset);
            std::string names;
            std::string param2;
            for (int y = job.box.min.y; y <= job.box.max.y; ++y)
                strip.forEachInRow(y, z, [&](std::uint32_t number) {
                    append(names, static_cast<std::uint16_t>(number >> 8));
                    param2.push_back(static_cast<char>(number));
                });
            // Luanti's z runs north.
            const int order = job.box.max.z - z;
            spool.add(order, names);
            spool.add(size.z + order, std::string(param2.size(), alwaysPlaced));
            spool.add(2 * size.z + order, param2);
        });
    }
    std::string head = "MTSM";
    for (const int number : {4, size.x, size.y, size.z})
        append(head, static_cast<std::uint16_t>(number));
    head.append(size.y, alwaysPlaced);
    nodes.appendTo(head);
    OutputFile out(job.file);
    out.write(head);
    spool.finishInto(out);
    out.finish();
}

} // namespace

constexpr ExportFormat mtsExport{"mts", ".mts", "Luanti schematic", writeMts};

} // namespace terrane
