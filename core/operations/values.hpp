#pragma once

// Parses arguments' text. Bad text throws a Malformed error that names the option.

#include "base/parallel.hpp"
#include "voxel/block_look.hpp"
#include "voxel/space.hpp"

namespace terrane {

/// `form`, such as "x,y,z", gives the number of values.
std::vector<int> parseIntegers(std::string_view option, std::string_view form, std::string_view text);
std::vector<double> parseNumbers(std::string_view option, std::string_view form, std::string_view text);

int parseInteger(std::string_view option, std::string_view text, int lowest, int highest);
double parseNumberWithin(std::string_view option, std::string_view text, double lowest, double highest);

Box parseBox(std::string_view text);
/// Returns the index of `text` in `choices`, ignoring case.
std::size_t parseChoice(std::string_view option, std::string_view text, std::span<const std::string_view> choices);
Shard parseShard(std::string_view text);
glm::ivec2 parseSize(std::string_view text);
Colour parseColour(std::string_view option, std::string_view text);

} // namespace terrane
