#pragma once

#include "voxel/models/model_face.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

#include <deque>
#include <map>
#include <mutex>

namespace terrane {

/// The mean colour of some texels, in linear light.
struct MeanColour {
    /// The block's colour and tint multiply only `tinted`.
    glm::vec3 plain{}, tinted{};

    Colour under(Colour paint) const;
};

/// A texture, and how to draw it.
struct Material {
    /// atlas.glsl has the same numbers.
    enum Flag : std::uint16_t {
        Tinted = 1,
        /// The texture holds half of its light, so that it can brighten a block's colour too.
        Halved = 1 << 1,
        /// The texture spans two blocks each way in place of one, or four, or with both flags eight.
        SpansTwo = 1 << 2,
        SpansFour = 1 << 3,
        Water = 1 << 4,
        /// The holes close with distance, so that far leaves can be drawn as opaque.
        Closes = 1 << 5,
        Unshaded = 1 << 6,
        TwoSided = 1 << 7,
        /// A plant stands off the middle of its voxel by a little, which differs from place to place.
        Strays = 1 << 8,
        /// A plant's upper half sinks with its lower half.
        UpperHalf = 1 << 9,
        /// Each block is a little lighter or darker than the next.
        Mottled = 1 << 10,
        /// Each voxel shows any one of the blocks that the texture spans, at random.
        Shuffled = 1 << 11,
    };
    /// A halved texture has this light, which is a whole byte in sRGB, where it leaves the block's colour unchanged.
    static constexpr float neutralLight = 0.50289f;

    const Texture* texture = nullptr;
    unsigned flags = 0;

    int span() const { return 1 << (flags / SpansTwo & 3); }
    /// Returns a texel's light, split as a mean colour's is.
    MeanColour lightOf(std::uint32_t texel) const;
    /// Returns how much of the background a texel hides, from 0 to 1.
    float coverOf(std::uint32_t texel) const;
};

/// Numbers the materials and the loose faces that quads refer to, and packs their textures into square pages. It only
/// grows, so a renderer copies what is new. All functions are thread-safe, and references last as long as the atlas.
class Atlas {
public:
    static constexpr int pageSide = Texture::maxSide;
    /// With mipmaps, these pages take 1 GiB.
    static constexpr int maxPages = 192;
    static constexpr std::size_t maxMaterials = 1 << 16, maxFaces = 1 << 21;

    struct Tile {
        const Texture* texture;
        glm::ivec2 corner;
        int page;
    };

    struct NumberedMaterial : Material {
        std::uint32_t number;
        Tile tile;
    };

    /// A face that is not a side of a whole cube, and so never merges with its neighbours.
    struct LooseFace : ModelFace {
        static constexpr float usualInset = 0.002f;
        std::uint32_t number;
        const NumberedMaterial* material;
        /// The face is drawn this far behind its plane, so that it does not fight with another face there.
        float inset;
        /// This is the direction nearest to the face's normal.
        Face facing;
        MeanColour mean;
        /// The opaque part of the face has this area.
        float coveredArea;
    };

    struct Counts {
        std::size_t tiles = 0, materials = 0, faces = 0;
        int pages = 0;

        bool operator==(const Counts&) const = default;
    };

    struct Additions {
        std::vector<Tile> tiles;
        std::vector<const NumberedMaterial*> materials;
        std::vector<const LooseFace*> faces;
    };

    /// A texture takes room on a page only once a material uses it.
    const Texture& keep(Texture texture);
    /// Both throw if the atlas is full.
    const NumberedMaterial& add(const Material& material);
    const LooseFace& add(const ModelFace& face, unsigned flags, float inset);

    const LooseFace& face(std::uint32_t number) const;
    Counts counts() const;
    Additions between(const Counts& from, const Counts& to) const;

private:
    Tile place(const Texture& texture);

    mutable std::mutex mutex_;
    std::deque<Texture> textures_;
    std::vector<Tile> tiles_;
    std::deque<NumberedMaterial> materials_;
    std::deque<LooseFace> faces_;
    std::map<const Texture*, Tile> placed_;
    boost::unordered_flat_map<std::pair<const Texture*, unsigned>, const NumberedMaterial*> numbered_;
    /// Holds the free squares by their side.
    std::multimap<int, Tile> free_;
    int pages_ = 0;
};

} // namespace terrane
