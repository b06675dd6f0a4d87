#pragma once

// Which faces show, and which may merge, for a whole chunk at once. Each loop runs straight through the padded words,
// so that it vectorises; what it computes for the padding itself is never used.

#include "light/light.hpp"
#include "mesh/quad.hpp"

namespace terrane::meshing {

inline constexpr int row = PaddedBits::side;
inline constexpr int firstInner = PaddedBits::wordOf(0, 0);
inline constexpr int endInner = PaddedBits::wordOf(chunkSide, chunkSide - 1);

/// Padded words with spare zeros at both ends, so that a loop may look two steps past them.
struct Mask {
    static constexpr int guard = 72;

    std::uint64_t& operator[](int word) { return words[guard + word]; }
    std::uint64_t operator[](int word) const { return words[guard + word]; }

    alignas(64) std::array<std::uint64_t, PaddedBits::area + 2 * guard> words{};
};

/// For each voxel of a word, the bit of the voxel `Steps` further along `Axis`.
template <int Axis, int Steps>
std::uint64_t beside(const auto& mask, int word)
{
    if constexpr (Axis != 1)
        return mask[word + Steps * (Axis == 0 ? 1 : row)];
    else if constexpr (Steps > 0)
        return mask[word] >> Steps;
    else
        return mask[word] << -Steps;
}

/// Sets each voxel of `to` that has a bit of `from` in the 3 x 3 voxels around it, in the plane across `Normal`.
template <int Normal>
void dilateAcross(const Mask& __restrict from, Mask& __restrict to)
{
    for (int word = 0; word < PaddedBits::area; ++word) {
        const auto alongX = [&](int at) { return from[at - 1] | from[at] | from[at + 1]; };
        if constexpr (Normal == 1) {
            to[word] = alongX(word - row) | alongX(word) | alongX(word + row);
        } else {
            const std::uint64_t level = Normal == 0 ? from[word - row] | from[word] | from[word + row] : alongX(word);
            to[word] = level | level << 1 | level >> 1;
        }
    }
}

class FaceMasks {
public:
    PaddedBits opaque{};
    /// Voxels near light that is neither plain daylight nor total darkness. Elsewhere, smoothing changes nothing.
    Mask nearGradient;

    /// After `findFaces`: the voxels that show the face, and those whose face merges with the next along u and v.
    Mask faces, joinsU, joinsV;

    void prepare(const Neighbourhood& around, int chunkY, const ChunkLight& light)
    {
        const Section& section = around.centre().section(chunkY);
        opaque.gather(around, chunkY, Form::Opaque);
        clearFormCount_ = 0;
        for (const Form form : {Form::Cutout, Form::Water, Form::Glass})
            if (section.has(form))
                clearForms_[clearFormCount_++].gather(around, chunkY, form);
        findBlockChanges(section, around.centre().tints());
        findShadeChanges(light);
    }

    template <int Normal>
    void prepareAxis()
    {
        dilateAcross<Normal>(shadeChanges_[uAxisOf(Normal)], unevenU_);
        dilateAcross<Normal>(shadeChanges_[vAxisOf(Normal)], unevenV_);
    }

    /// Two faces merge if their blocks are alike and the 3 x 3 voxels in front of one look just like those in front of
    /// the other. Shading is then constant along the join, so the merged quad interpolates to the same picture.
    template <int Normal, int Sign>
    void findFaces()
    {
        constexpr int u = uAxisOf(Normal);
        constexpr int v = vAxisOf(Normal);
        for (int word = firstInner; word < endInner; ++word)
            faces[word] = opaque[word] & ~beside<Normal, Sign>(opaque, word) & inner[word];
        for (const PaddedBits& form : std::span(clearForms_).first(clearFormCount_))
            for (int word = firstInner; word < endInner; ++word)
                faces[word] |=
                    form[word] & ~(beside<Normal, Sign>(opaque, word) | beside<Normal, Sign>(form, word)) & inner[word];
        for (int word = firstInner; word < endInner; ++word) {
            joinsU[word] = faces[word] & beside<u, 1>(faces, word) &
                           ~(blockChanges_[u][word] | beside<Normal, Sign>(unevenU_, word));
            joinsV[word] = faces[word] & beside<v, 1>(faces, word) &
                           ~(blockChanges_[v][word] | beside<Normal, Sign>(unevenV_, word));
        }
    }

private:
    static constexpr PaddedBits inner = [] {
        PaddedBits bits{};
        for (int z = 0; z < chunkSide; ++z)
            for (int x = 0; x < chunkSide; ++x)
                bits.words[PaddedBits::wordOf(x, z)] = std::uint64_t{~0U} << 1;
        return bits;
    }();

    void findBlockChanges(const Section& section, const Tints& tints)
    {
        constexpr int last = chunkArea - 1;
        std::array<VoxelBits, 3> changes{};
        for (const VoxelBits& plane : section.chunk().planes()) {
            for (int pillar = 0; pillar < last; ++pillar)
                changes[0][pillar] |= plane[pillar] ^ plane[pillar + 1];
            for (int pillar = 0; pillar <= last; ++pillar)
                changes[1][pillar] |= plane[pillar] ^ plane[pillar] >> 1;
            for (int pillar = 0; pillar <= last - chunkSide; ++pillar)
                changes[2][pillar] |= plane[pillar] ^ plane[pillar + chunkSide];
        }
        if (section.hasTinted()) {
            const VoxelBits& tinted = section.tintedBits();
            for (int pillar = 0; pillar < last; ++pillar)
                changes[0][pillar] |= tinted[pillar] & -static_cast<std::uint32_t>(tints[pillar] != tints[pillar + 1]);
            for (int pillar = 0; pillar <= last - chunkSide; ++pillar)
                changes[2][pillar] |=
                    tinted[pillar] & -static_cast<std::uint32_t>(tints[pillar] != tints[pillar + chunkSide]);
        }
        for (int axis = 0; axis < 3; ++axis)
            for (int z = 0; z < chunkSide; ++z)
                for (int x = 0; x < chunkSide; ++x)
                    blockChanges_[axis][PaddedBits::wordOf(x, z)] = std::uint64_t{changes[axis][pillarAt(x, z)]} << 1;
    }

    /// Adds where any of the planes differs from the next voxel along each axis.
    template <bool First>
    void addChanges(const auto&... planes)
    {
        const auto add = [](std::uint64_t& word, std::uint64_t bits) { word = First ? bits : word | bits; };
        for (int word = 0; word < PaddedBits::area - 1; ++word) {
            add(shadeChanges_[0][word], (... | (planes[word] ^ planes[word + 1])));
            add(shadeChanges_[1][word], (... | (planes[word] ^ planes[word] >> 1)));
        }
        add(shadeChanges_[1][PaddedBits::area - 1], (... | (planes.words.back() ^ planes.words.back() >> 1)));
        for (int word = 0; word < PaddedBits::area - row; ++word)
            add(shadeChanges_[2][word], (... | (planes[word] ^ planes[word + row])));
    }

    void findShadeChanges(const ChunkLight& light)
    {
        const auto& [sky0, sky1, sky2, sky3] = light.sky.planes;
        Mask& gradient = unevenU_; // free until prepareAxis
        addChanges<true>(opaque, sky0, sky1, sky2, sky3);
        for (int word = 0; word < PaddedBits::area; ++word)
            gradient[word] = (sky0[word] ^ sky1[word]) | (sky0[word] ^ sky2[word]) | (sky0[word] ^ sky3[word]);
        if (light.hasBlockLight) {
            const auto& [lamp0, lamp1, lamp2, lamp3] = light.block.planes;
            addChanges<false>(lamp0, lamp1, lamp2, lamp3);
            for (int word = 0; word < PaddedBits::area; ++word)
                gradient[word] |= lamp0[word] | lamp1[word] | lamp2[word] | lamp3[word];
        }
        dilateAcross<1>(gradient, nearGradient);
        for (int word = 0; word < PaddedBits::area; ++word)
            nearGradient[word] |= nearGradient[word] << 1 | nearGradient[word] >> 1;
    }

    /// The forms present that hide faces of their own kind only.
    std::array<PaddedBits, 3> clearForms_{};
    std::size_t clearFormCount_ = 0;
    /// For each axis: voxels whose block, or whose opacity or light, differs from the next one's.
    std::array<Mask, 3> blockChanges_, shadeChanges_;
    Mask unevenU_, unevenV_;
};

} // namespace terrane::meshing
