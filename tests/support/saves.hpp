// Writes small saves and schematics from NBT as text, and inspects exported ones.
#pragma once

#include "formats/anvil_chunk.hpp"
#include "formats/compression.hpp"
#include "formats/save_folder.hpp"
#include "formats/snbt.hpp"
#include "support/checks.hpp"
#include "support/files.hpp"
#include "support/process.hpp"

#include <boost/json.hpp>

namespace terrane::testing {

inline std::string caseFile(std::string_view name)
{
    return std::format(SOURCE_FOLDER "/tests/cases/{}", name);
}

inline nbt::Value readNbtFile(const std::filesystem::path& file)
{
    return nbt::Value(nbt::Tag::checkedRootOf(gunzipped(contentsOf(file))));
}

/// Returns an empty value if the region has no such chunk.
inline nbt::Value readChunk(const std::filesystem::path& file, int slot = 0)
{
    RegionFile region(file);
    std::string buffer;
    return region.has(slot) ? nbt::Value(nbt::Tag::checkedRootOf(region.inflate(slot, buffer))) : nbt::Value();
}

/// Writes r.0.0.mca with `chunks` in its first slots.
inline void writeRegion(const std::filesystem::path& folder, const std::vector<nbt::Value>& chunks)
{
    std::vector<RegionFile::Record> records(RegionFile::slots);
    for (std::size_t slot = 0; slot < chunks.size(); ++slot)
        records[slot] = RegionFile::recordOf(chunks[slot].file());
    create_directories(folder);
    RegionFile::write(folder, {0, 0}, records);
}

inline void writeLevelDat(const std::filesystem::path& folder, int dataVersion)
{
    save(folder / "level.dat",
         deflated(nbt::parseText(std::format("{{Data:{{DataVersion:{},LevelName:Example}}}}", dataVersion)).file(),
                  Wrapper::Gzip));
}

/// Returns whether `value` contains all of `part`. Types and the lengths of lists must match.
inline bool includes(const nbt::Value& value, const nbt::Value& part) // NOLINT(misc-no-recursion): NBT nests.
{
    if (value.type() != part.type() || value.items().size() != part.items().size())
        return false;
    for (const auto& [name, member] : part.members())
        if (!includes(value[name], member))
            return false;
    for (std::size_t index = 0; index < part.items().size(); ++index)
        if (!includes(value.items()[index], part.items()[index]))
            return false;
    return part.isCompound() || part.type() == nbt::Type::List || value.payload() == part.payload();
}

inline boost::test_tools::assertion_result holdsNbt(const nbt::Value& value, std::string_view text)
{
    boost::test_tools::assertion_result result(includes(value, nbt::parseText(text)));
    result.message() << std::format("{:?} lacks some of {}", value.payload(), text);
    return result;
}

/// Makes worlds and exports through the command line.
struct SaveExportFixture : Scratch {
    int pathsUsed = 0;

    std::filesystem::path unusedPath() { return root / std::format("made {}", ++pathsUsed); }
    std::string newWorld(const Words& options)
    {
        Words words{"new", unusedPath(), "--seed", "1"};
        words.append_range(options);
        runJson(words);
        return words[1];
    }
    std::string worldOn(const std::filesystem::path& save)
    {
        return newWorld({"--generator", "minecraft", "--set", "path=" + save.string()});
    }
    std::string worldWith(const Word& file, const char* degrees = "0")
    {
        const std::string world = newWorld({"--generator", "void"});
        runJson({"import", world, file, "--at", "0,64,0", "--rotate", degrees});
        return world;
    }
    std::string fileOf(std::string_view nbtText)
    {
        const std::filesystem::path file = unusedPath();
        save(file, deflated(nbt::parseText(nbtText).file(), Wrapper::Gzip));
        return file.string();
    }

    struct Export {
        std::filesystem::path path;
        boost::json::value report;

        std::string warnings() const { return serialize(report.at("warnings")); }
        nbt::Value chunk(const char* folder = "region", int slot = 0) const
        {
            return readChunk(SaveFolder(path).dimensions.begin()->second.parent_path() / folder / "r.0.0.mca", slot);
        }
        nbt::Value level() const { return readNbtFile(path / "level.dat")["Data"]; }
    };
    Export exported(const std::string& world, const Words& options = {}, const char* format = "minecraft")
    {
        Words words{"export", world, unusedPath(), "--format", format};
        words.append_range(options);
        return {words[2].c_str(), runJson(words)};
    }

    static constexpr const char* firstChunk = "0,-64,0,15,319,15";
    static boost::json::object blocksIn(const std::string& world, const std::string& box = firstChunk)
    {
        return runJson({"count", world, "--box", box}).at("blocks").as_object();
    }
    /// Returns the block state at `place`, without the `minecraft:` prefix.
    static std::string stateIn(const std::string& world, const std::string& place)
    {
        const boost::json::object blocks = blocksIn(world, place + ',' + place);
        return blocks.empty() ? "air"
                              : std::string(blocks.begin()->key().substr(
                                    blocks.begin()->key().starts_with("minecraft:") ? 10 : 0));
    }
};

} // namespace terrane::testing
