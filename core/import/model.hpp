#pragma once

#include "edit/paste.hpp"

#include <filesystem>

namespace terrane {

/// A schematic, a model or a region, read from a file.
struct Model {
    std::string format;
    /// The version is 0 if the file names none.
    int dataVersion = 0;
    /// The clip is null if the file holds only air. Entities may extend it past `bounds`.
    std::shared_ptr<const Clip> clip;
    /// The smallest box around the blocks that are not air.
    Box bounds{};
    /// States are told apart as the file does it: by id and data, by node name, or by place in the palette.
    std::int64_t nonAir = 0, distinctStates = 0, blockEntities = 0, entities = 0;
    std::vector<std::string> warnings;

    /// Returns the extensions of the readable formats, with their dots.
    static std::vector<std::string_view> extensions();
    /// Detects the format from the content. An error's message starts with the file's name.
    static Result<Model> read(const std::filesystem::path& file, const JobControl& job = {});

    /// Puts the lowest corner of `bounds` at `placement.corner`. Throws if there is nothing to paste.
    Edit paste(Placement placement) const;
};

} // namespace terrane
