#pragma once

// What the host and a helper say to each other. Each `read` checks what it gets as if a plugin had given it directly.

#include "host/channel.hpp"
#include "host/plugin_file.hpp"

namespace terrane {

/// An answer starts with a flag: true before the result, and false before a message.
enum class Request : std::uint8_t {
    /// A file, and whether to try its generators; gives its offers.
    Describe,
    /// A file and a recipe; gives the declarations.
    Start,
    /// A TileRequest and its guides; gives the tile.
    Tile,
    /// Gives a TerraneSpawn.
    Spawn,
    /// An Area; gives its fingerprint.
    Fingerprint,
};

std::size_t sizeOnWire(const PluginFile& file);
void write(WireWriter& out, const PluginFile& file);
PluginFile readFile(WireReader& in);

void write(WireWriter& out, std::span<const Offer> offers);
/// They have no tables, and generators have no `start`.
std::vector<Offer> readOffers(WireReader& in, std::uint64_t digest);

void write(WireWriter& out, const Declarations& declarations);
Declarations readDeclarations(WireReader& in);

void write(WireWriter& out, const Guides& guides);
/// Unchecked, since they come from the host.
Guides readGuides(WireReader& in);

void write(WireWriter& out, const Tile& tile);
Tile readTile(WireReader& in, HeightRange height, std::span<const Biome> biomes);

} // namespace terrane
