#pragma once

#include "voxel/block.hpp"

#include <terrane/block_look.h>

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace terrane {

enum class Form : std::uint8_t {
    Empty = TERRANE_FORM_EMPTY,
    Opaque = TERRANE_FORM_OPAQUE,
    Cutout = TERRANE_FORM_CUTOUT,
    Water = TERRANE_FORM_WATER,
    Glass = TERRANE_FORM_GLASS,
    Plant = TERRANE_FORM_PLANT,
    /// The block is no cube, and lets light pass. A generator cannot declare this form.
    Shaped = TERRANE_FORM_COUNT,
};
inline constexpr int formCount = TERRANE_FORM_COUNT + 1;

struct BlockModel;
class BlockModels;
struct BlockShape;

/// A colour is 0xRRGGBB, in sRGB.
using Colour = std::uint32_t;

inline constexpr Colour defaultTint = 0x7cb04c;

constexpr Colour multiplied(Colour colour, Colour tint)
{
    const auto channel = [&](int shift) {
        return (colour >> shift & 0xff) * ((tint >> shift & 0xff) + 1) >> 8 << shift;
    };
    return channel(16) | channel(8) | channel(0);
}

struct BlockLook {
    Colour colour = 0;
    Form form = Form::Opaque;
    std::uint8_t pattern = TERRANE_PATTERN_PLAIN;
    std::uint8_t emission = 0;
    bool tinted = false;
    bool vegetation = false;
    /// Is true for a plant or a shape that stands in water.
    bool waterlogged = false;
    /// A small block, like any plant, neither counts as ground nor shows from afar.
    bool isSmall = false;
    /// The shape lives as long as the process.
    const BlockShape* shape = nullptr;
    /// Only a look from `BlockLooks::drawn` has a model.
    const BlockModel* model = nullptr;

    bool hasBulk() const { return form != Form::Empty && form != Form::Plant && !isSmall; }
    bool holdsWater() const { return form == Form::Water || waterlogged; }

    static Result<BlockLook> from(const TerraneBlockLook* look);
    TerraneBlockLook toAbi() const;

    constexpr Colour colourUnder(Colour tint) const { return tinted ? multiplied(colour, tint) : colour; }
};

/// The look of every block: a generator's own if it declared one, else the built-in one, else a colour from the name.
class BlockLooks {
public:
    void declare(Block block, const BlockLook& look) { declared_.insert_or_assign(block.name(), look); }
    /// No resource pack changes this look, so the ground, edits and exports go by it.
    BlockLook of(Block block) const;
    /// Returns the look with its model. A resource pack may change its form and colour.
    BlockLook drawn(Block block) const;
    BlockLooks drawnWith(std::shared_ptr<const BlockModels> models) const;
    const std::shared_ptr<const BlockModels>& models() const;
    /// Returns looks with the same forms, in which all but water has its column's tint.
    BlockLooks showingOnlyTints() const;
    const std::map<std::string_view, BlockLook>& declared() const { return declared_; }
    /// Returns the blocks to offer a user: the declared ones, then the built-in ones.
    std::vector<Block> known() const;

private:
    std::map<std::string_view, BlockLook> declared_;
    /// It is null for the built-in models.
    std::shared_ptr<const BlockModels> models_;
    bool showsOnlyTints_ = false;
};

} // namespace terrane
