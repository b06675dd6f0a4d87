#include "voxel/models/built_in_textures.hpp"

#include "voxel/models/atlas.hpp"

#include <glm/geometric.hpp>
#include <terrane/random.hpp>

#include <numbers>

// A block is about ten pixels wide at 50 m, so each pattern has features of four texels or more that set it apart.

namespace terrane {
namespace {

constexpr int blockTexels = 16, patternTexels = 4 * blockTexels;

struct Texel {
    /// The texel is lighter than the mean by this share.
    float shade = 0;
    /// A warm texel has more red and less blue.
    float warmth = 0;
    float cover = 1;
    /// Unless 0, this replaces the block's colour.
    Colour own = 0;
};

/// The cell of a Voronoi pattern that a texel is in.
struct Stone {
    /// This value is from -1 to 1, and differs between cells.
    float tone;
    /// The cell's border is this many texels away.
    float border;
    /// This is 1 at the cell's top, and -1 at its bottom.
    float height;
};

/// Noises that repeat with a pattern, at one texel. Each runs from -1 to 1.
struct Brush {
    int x, y;

    static float hashed(int column, int row, int salt)
    {
        return 2 * sdk::Random(static_cast<std::uint64_t>(salt), column, row).unit() - 1;
    }

    Brush turned() const { return {y, x}; }
    Brush moved(int dx, int dy) const { return {(x + dx) & (patternTexels - 1), (y + dy) & (patternTexels - 1)}; }
    float speckle() const { return hashed(x, y, 1); }
    float tiles(int width, int height) const { return hashed(x / width, y / height, 7 * width + height); }

    float clouds(int width, int height) const
    {
        const auto at = [&](int dx, int dy) {
            return hashed((x / width + dx) % (patternTexels / width), (y / height + dy) % (patternTexels / height),
                          100 * width + height);
        };
        const glm::vec2 share =
            glm::smoothstep(0.0f, 1.0f, glm::vec2(x % width, y % height) / glm::vec2(width, height));
        return glm::mix(glm::mix(at(0, 0), at(1, 0), share.x), glm::mix(at(0, 1), at(1, 1), share.x), share.y);
    }

    Stone stone(int columns, int rows) const
    {
        const glm::vec2 size = float{patternTexels} / glm::vec2(columns, rows);
        const glm::vec2 place = (glm::vec2(x, y) + 0.5f) / size;
        Stone nearest{};
        float first = 9;
        float second = 9;
        for (int at = 0; at < 9; ++at) {
            const glm::ivec2 cell = glm::ivec2(place) + glm::ivec2(at % 3 - 1, at / 3 - 1);
            const auto random = [&](int salt) {
                return hashed((cell.x + columns) % columns, (cell.y + rows) % rows, salt + 31 * columns);
            };
            const glm::vec2 offset = glm::vec2(cell) + 0.5f + 0.36f * glm::vec2(random(2), random(3)) - place;
            const float distance = glm::length(offset);
            second = std::min(second, std::max(first, distance));
            if (distance < first) {
                first = distance;
                nearest = {random(4), 0, std::clamp(2 * offset.y, -1.0f, 1.0f)};
            }
        }
        nearest.border = (second - first) * std::min(size.x, size.y);
        return nearest;
    }
};

Texel soilAt(Brush at)
{
    const float pebble = at.tiles(2, 2) > 0.9f ? 0.4f : 0;
    return {0.11f * at.speckle() + 0.2f * at.clouds(4, 4) + pebble, -0.4f * pebble};
}

Texel rockAt(Brush at, int columns, int rows)
{
    const Stone stone = at.stone(columns, rows);
    const bool isCrack = stone.border < 0.8f && at.clouds(8, 8) > -0.25f;
    return {0.06f * at.speckle() + 0.08f * at.clouds(4, 2) + 0.17f * stone.tone + 0.1f * stone.height -
                (isCrack ? 0.36f : 0),
            0.04f * at.clouds(16, 16)};
}

Texel turfAt(Brush at)
{
    const float tuft = 0.14f * at.moved(0, at.x * 5).tiles(1, 2) + 0.15f * at.clouds(4, 4);
    return {0.05f * at.speckle() + tuft + 0.07f * at.clouds(16, 16), 0.45f * tuft + 0.06f * at.clouds(8, 8)};
}

Texel turfSideAt(Brush at)
{
    const Brush column{at.x, at.y / blockTexels * blockTexels};
    const float below =
        static_cast<float>(at.y % blockTexels) - (11 + 1.6f * column.speckle() + 2 * column.clouds(4, 4));
    if (below < 0)
        return {0.16f * at.moved(0, at.x * 5).tiles(1, 4) + 0.1f * at.clouds(4, 8) - 0.022f * below};
    return {soilAt(at).shade - (below < 1.5f ? 0.35f : 0), 0, 1, 0x83603f};
}

Texel barkAt(Brush at)
{
    const Stone plate = at.stone(14, 3);
    return {0.08f * at.speckle() + 0.1f * at.tiles(1, 4) + 0.2f * plate.tone - (plate.border < 1.1f ? 0.58f : 0)};
}

Texel birchAt(Brush at)
{
    const bool isScar = at.moved(7 * (at.y / 2), 0).tiles(4, 2) > 0.68f;
    return {0.04f * at.speckle() + 0.06f * at.clouds(16, 4) - (isScar ? 0.8f : 0)};
}

Texel ringsAt(Brush at)
{
    const glm::vec2 offset = glm::abs(glm::vec2(at.x % blockTexels, at.y % blockTexels) - 7.5f);
    const float square = std::max(offset.x, offset.y);
    if (square > 7)
        return {0.2f * at.speckle()};
    const bool isRing = static_cast<int>((square + glm::length(offset)) / 2.6f) % 2 == 0;
    return {0.05f * at.speckle() - (isRing ? 0.24f : 0), 0, 1, 0xb8945c};
}

Texel planksAt(Brush at)
{
    const Brush board = at.moved(13 * (at.y / 4), 0);
    const bool isJoint = at.y % 4 == 3 || board.x % 32 == 0;
    return {0.07f * board.tiles(4, 1) + 0.2f * board.tiles(32, 4) - (isJoint ? 0.42f : 0), 0.05f * board.tiles(32, 4)};
}

Texel masonryAt(Brush at, int width, int height, float joint)
{
    const Brush brick = at.moved(at.y / height % 2 * width / 2, 0);
    if (brick.y % height == height - 1 || brick.x % width == width - 1)
        return {joint + 0.05f * at.speckle(), joint > 0 ? -0.35f : 0};
    return {0.06f * at.speckle() + 0.06f * at.clouds(4, 4) + 0.2f * brick.tiles(width, height) +
            (brick.y % height == 0 ? 0.1f : 0)};
}

Texel pebblesAt(Brush at, int across)
{
    const Stone stone = at.stone(across, across);
    return {0.07f * at.speckle() + 0.28f * stone.tone + 0.2f * stone.height - (stone.border < 0.8f ? 0.42f : 0),
            0.06f * stone.tone};
}

Texel leavesAt(Brush at)
{
    const Stone sprig = at.stone(13, 13);
    const float shade = 0.16f * at.speckle() + 0.24f * sprig.tone + 0.28f * sprig.height + 0.2f * at.clouds(16, 16);
    return {shade, 0.3f * shade, sprig.border < 1 && at.tiles(2, 2) > 0 ? 0.0f : 1.0f};
}

Texel needlesAt(Brush at)
{
    const float streak = at.moved(at.x / 4 % 2 == 0 ? at.y : -at.y, 0).tiles(1, 4);
    const float shade = 0.3f * streak + 0.26f * at.clouds(8, 4) + 0.16f * at.clouds(16, 16);
    return {shade, 0.2f * shade, streak < -0.66f ? 0.0f : 1.0f};
}

Texel glassAt(Brush at)
{
    const bool isRim = (at.x + 1) % blockTexels < 2 || (at.y + 1) % blockTexels < 2;
    return {.cover = isRim ? 0.85f : 0.28f};
}

Texel bladesAt(Brush at, float length)
{
    const int rise = blockTexels - 1 - at.y;
    const int blade = at.x + (length < blockTexels ? rise / 4 * (at.x < 8 ? 1 : -1) : 0);
    const float top = length + 4 * Brush{blade, 7}.speckle() - 0.6f * std::abs(static_cast<float>(at.x) - 7.5f);
    const float shade = 0.25f * Brush{blade, 0}.speckle() + 1.1f * static_cast<float>(rise) / length - 0.5f;
    return {shade, 0.22f * shade, (blade % 2 != 0 || rise < 2) && static_cast<float>(rise) <= top ? 1.0f : 0.0f};
}

/// Arches branches out from the middle of the bottom. Leaflets of this width grow on them.
Texel branchesAt(Brush at, float leaflets)
{
    float nearest = 99;
    for (const float lean : {-0.95f, -0.42f, 0.06f, 0.5f, 1.0f})
        for (int step = 0; step <= 24; ++step) {
            const float along = static_cast<float>(step) / 24;
            const glm::vec2 point(7.5f + 7.5f * lean * along,
                                  15.5f - (14.5f - 2 * std::abs(lean)) * along * (1 - 0.55f * std::abs(lean) * along));
            const float width = (at.x + at.y) % 2 == 0 ? leaflets * along * (1.1f - along) : 0;
            nearest = std::min(nearest, glm::distance(point, glm::vec2(at.x, at.y)) - width);
        }
    return {0.16f * at.speckle() - 0.035f * static_cast<float>(at.y - 8), 0, nearest < 0.55f ? 1.0f : 0.0f};
}

Texel flowerAt(Brush at, Colour petals)
{
    constexpr Colour stem = 0x548a38;
    Texel texel{.cover = 0};
    for (const glm::ivec2 head : {glm::ivec2(3, 9), {8, 5}, {12, 10}}) {
        const int distance = std::abs(at.x - head.x) + std::abs(at.y - head.y);
        if (distance <= (head.x == 8 ? 2 : 1))
            return {0.14f * at.speckle(), 0, 1, distance == 0 ? 0xe8c040 : petals};
        if (at.y > head.y && (at.x == head.x || (at.y == head.y + 5 && std::abs(at.x - head.x) == 1)))
            texel = {0.15f * at.speckle(), 0, 1, stem};
    }
    return texel;
}

Texel texelOf(Pattern pattern, Brush at, Colour petals)
{
    switch (pattern) {
    case Pattern::Plain: break;
    case Pattern::Fine: return {0.04f * at.speckle() + 0.035f * at.clouds(8, 8)};
    case Pattern::Snow: return {0.02f * at.speckle() + 0.035f * at.clouds(16, 8), 0.02f * at.clouds(16, 8)};
    case Pattern::SandTop: {
        const float phase = (static_cast<float>(at.y) + 5 * at.clouds(16, 32) + static_cast<float>(at.x) / 4) / 8;
        return {0.06f * at.speckle() + 0.075f * std::sin(2 * std::numbers::pi_v<float> * phase)};
    }
    case Pattern::SandSide: return {0.06f * at.speckle() + 0.07f * at.clouds(32, 4)};
    case Pattern::Soil: return soilAt(at);
    case Pattern::Gravel: return pebblesAt(at, 19);
    case Pattern::RockTop: return rockAt(at, 5, 6);
    case Pattern::RockSide: return rockAt(at, 4, 9);
    case Pattern::Strata: {
        const float bed = at.moved(0, static_cast<int>(2 + 1.5f * at.clouds(32, 64))).tiles(patternTexels, 3);
        return {0.04f * at.speckle() + 0.06f * at.clouds(8, 2) + 0.16f * bed, 0.05f * bed};
    }
    case Pattern::TurfTop: return turfAt(at);
    case Pattern::TurfSide: return turfSideAt(at);
    case Pattern::Ore:
        if (const Stone nugget = at.stone(14, 18); nugget.tone > 0.1f && nugget.border > 1.1f)
            return {0.12f * at.speckle() + 0.3f * nugget.height};
        return {rockAt(at, 4, 9).shade, 0, 1, 0x868583};
    case Pattern::Bark: return barkAt(at);
    case Pattern::LyingBark: return barkAt(at.turned());
    case Pattern::Birch: return birchAt(at);
    case Pattern::LyingBirch: return birchAt(at.turned());
    case Pattern::Rings: return ringsAt(at);
    case Pattern::Planks: return planksAt(at);
    case Pattern::Floorboards: return planksAt(at.turned());
    case Pattern::Bricks: return masonryAt(at, 8, 4, 0.45f);
    case Pattern::Ashlar: return masonryAt(at, 16, 8, -0.48f);
    case Pattern::Cobbles: return pebblesAt(at, 11);
    case Pattern::Leaves: return leavesAt(at);
    case Pattern::Needles: return needlesAt(at);
    case Pattern::Water: return {0.07f * at.moved(5 * (at.y / 2), 0).tiles(8, 2)};
    case Pattern::Glass: return glassAt(at);
    case Pattern::Blades: return bladesAt(at, 12);
    case Pattern::Stalks: return bladesAt(at, 22);
    case Pattern::Fronds: return branchesAt(at, 3.6f);
    case Pattern::Twigs: return branchesAt(at, 0);
    case Pattern::Flower: return flowerAt(at, petals);
    }
    return {};
}

} // namespace

Texture paintPattern(Pattern pattern, Colour petals)
{
    const int side = pattern > Pattern::Glass ? blockTexels : patternTexels;
    std::vector<Texel> texels;
    texels.reserve(static_cast<std::size_t>(side) * side);
    for (int at = 0; at < side * side; ++at)
        texels.push_back(texelOf(pattern, {at % side, at / side}, petals));
    const auto lightOf = [](const Texel& texel) {
        return std::max(1 + texel.shade, 0.05f) * glm::vec3(1 + texel.warmth, 1, 1 - texel.warmth);
    };
    glm::vec3 sum(1e-6f);
    float count = 1e-6f;
    for (const Texel& texel : texels)
        if (texel.own == 0 && texel.cover > 0) {
            sum += lightOf(texel);
            ++count;
        }

    const bool isMixed = pattern != Pattern::Flower && std::ranges::any_of(texels, &Texel::own);
    ColourPicture picture{side, side};
    for (const Texel& texel : texels) {
        const glm::vec3 light = lightOf(texel) * (texel.own == 0 ? count / sum : toLinear(texel.own));
        const float alpha = isMixed ? static_cast<float>(texel.own == 0) : texel.cover;
        picture.pixels.push_back(fromLinear(light * Material::neutralLight) | static_cast<std::uint32_t>(255 * alpha)
                                                                                  << 24);
    }
    return Texture(std::move(picture), isMixed);
}

} // namespace terrane
