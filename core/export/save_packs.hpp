#pragma once

#include "export/job.hpp"
#include "formats/nbt_value.hpp"

namespace terrane {

/// The data packs that a new save needs for the game to go on making its land. Failures throw Exception.
class SavePacks {
public:
    /// There are none unless the land is the game's own.
    explicit SavePacks(ExportJob& job);

    void copyInto(const std::filesystem::path& save) const;
    /// Writes the members of level.dat's `DataPacks`.
    void writeLists(nbt::Writer& out) const;
    /// Returns the dimensions of the packs' world preset, which the game reads only when it makes a world itself.
    const nbt::Value& presetDimensions() const { return presetDimensions_; }
    /// The game prefers a pack's own file of a dimension to what level.dat says.
    bool definesDimension() const { return definesDimension_; }

private:
    struct Copy {
        std::filesystem::path source;
        std::string name;
    };

    std::vector<Copy> copies_;
    /// The save that is being replaced has these, and the game would enable any that level.dat does not list.
    std::vector<std::string> leftovers_;
    nbt::Value presetDimensions_;
    bool definesDimension_ = false;
};

} // namespace terrane
