#pragma once

#include "landscape/masks/mask_term.hpp"

namespace terrane {

inline constexpr std::size_t maxMaskBytes = 8192, maxMaskTerms = 512, maxMaskNesting = 32;

struct MaskMistake {
    /// The part of the text that is wrong, in bytes.
    std::size_t offset, length;
    /// The message says where the mistake is, too.
    Error error;
};

/// Returns the terms without their files.
std::expected<std::vector<MaskTerm>, MaskMistake> parseMask(std::string_view text, const IsOwnBlock& isOwn);

} // namespace terrane
