// Handles the settings that name Minecraft and its data packs. Failures throw Exception.
#pragma once

#include "generate/generator_type.hpp"

namespace terrane {

/// Applies `key=value` assignments as a user typed them. In a game or a list of packs, `~` is the home folder. Packs
/// may be parted by `:`, `;`, `,` or line breaks, and repeated assignments add up to one list.
void assignTyped(const GeneratorType& type, Settings& values, std::span<const std::string> assignments);

/// Fills an empty game setting with the jar of an installed release, or of the newest if that one is missing. Returns
/// whether it did.
bool pinInstalledGame(const GeneratorType& type, Recipe& recipe, std::string_view release = {});

/// Returns the recipe with its game located, if that is gone but the same release is installed elsewhere. Throws if
/// the generator cannot do without a game or a pack that is missing.
Recipe withGameFound(const GeneratorType& type, Recipe recipe);

/// Gives a pack's dimension its namespace, if it was named without one.
GameSetup withFullDimension(GameSetup setup);

} // namespace terrane
