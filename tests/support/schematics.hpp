#pragma once

#include "formats/compression.hpp"
#include "formats/snbt.hpp"
#include "support/files.hpp"

namespace terrane::testing {

/// Writes a structure whose foot is a stone, with a chest that faces north on it and a gold block to the east of that.
inline void saveShrine(const std::filesystem::path& file)
{
    save(file, deflated(nbt::parseText(R"({DataVersion:3700,size:[2,2,1],entities:[],
        palette:[{Name:"minecraft:stone"},{Name:"minecraft:chest",Properties:{facing:north}},{Name:"minecraft:gold_block"}],
        blocks:[{pos:[0,0,0],state:0},{pos:[0,1,0],state:1,nbt:{id:"minecraft:chest"}},{pos:[1,1,0],state:2}]})")
                            .file(),
                        Wrapper::Gzip));
}

} // namespace terrane::testing
