#pragma once

#include "edit/paste.hpp"

#include <filesystem>

namespace terrane {

/// A schematic, a model or a region, read from a file.
struct Model {
    std::string format;
    /// 0 if the file names none.
    int dataVersion = 0;
    /// Null if it holds only air. It reaches past `tight` where an entity does.
    std::shared_ptr<const Clip> clip;
    /// Around all that is not air.
    Box tight{};
    /// States are told apart as the file does it: by id and data, by node name, or by place in the palette.
    std::int64_t nonAir = 0, distinctStates = 0, blockEntities = 0, entities = 0;
    /// What was left out.
    std::vector<std::string> warnings;

    /// Of the formats that are read, with their dots.
    static std::vector<std::string_view> extensions();
    /// Goes by the file's content. An error starts with its name.
    static Result<Model> read(const std::filesystem::path& file, const JobControl& job = {});

    /// `placement.corner` is for the tight box. Aborts if there is nothing to paste.
    Edit paste(Placement placement) const;
};

} // namespace terrane
