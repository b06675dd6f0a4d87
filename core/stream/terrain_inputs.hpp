#pragma once

#include "generate/field_view.hpp"
#include "landscape/section_line.hpp"
#include "world/draft.hpp"

namespace terrane {

/// What the terrain on screen is made from, beside the stored edits. Each job takes a copy, so that it sees one state.
struct TerrainInputs {
    std::shared_ptr<const Generator> generator;
    std::shared_ptr<const Draft> draft = std::make_shared<Draft>();
    /// Nothing is shown above this height.
    std::optional<int> ceiling{};
    /// The land has the colours of its biomes in place of its blocks'.
    bool showsBiomes = false;
    /// The land has the colours of a field instead.
    std::optional<FieldView> field{};
    /// Nothing is shown in front of this line.
    std::optional<SectionLine> cut{};
    /// They are null for the built-in ones.
    std::shared_ptr<const BlockModels> models{};
};

/// Why a job made nothing, or less than it should.
struct StreamErrors {
    std::optional<Error> generating;
    /// A failure to read edits may pass, unlike a generator's, so the job is tried again.
    std::optional<Error> reading;
};

} // namespace terrane
