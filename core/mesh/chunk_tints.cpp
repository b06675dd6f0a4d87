#include "mesh/chunk_tints.hpp"

#include "voxel/bit_volume.hpp"

namespace terrane::meshing {

void ChunkTints::prepare(const Neighbourhood& around, const Section& section)
{
    models_ = section.models().get();
    cells_ = around.centre().cellTints().get();
    unsigned kinds = 0;
    for (const BlockLook& look : section.looks())
        kinds |= look.tinted ? 1U << std::to_underlying(look.model->tintKind()) : 0;
    if ((kinds & 1) != 0)
        keys_ = byPillar_.front() = around.centre().tints();
    else if (kinds != 0)
        keys_.fill(0);
    for (int kind = 1; kind < tintKindCount; ++kind)
        if ((kinds >> kind & 1) != 0)
            blend(around, static_cast<TintKind>(kind));
}

void ChunkTints::blend(const Neighbourhood& around, TintKind kind)
{
    using Window = BitVolume<2>;
    constexpr int width = 2 * Window::margin + 1;
    std::array<Colour, Window::area> colours;
    Window::forEachColumnPart(around, [&](const Column& column, int word, int pillar, auto across, int rows) {
        for (int row = 0; row < rows; ++row)
            for (int x = 0; x < across; ++x)
                colours[word + Window::side * row + x] =
                    models_->tintOf(kind, column.tints()[pillar + pillarAt(x, row)]);
    });
    Tints& tints = byPillar_[std::to_underlying(kind)];
    if (std::ranges::count(colours, colours.front()) == Window::area) {
        tints.fill(colours.front());
        return;
    }
    tints.fill(0);
    std::array<std::uint32_t, Window::area> alongX{};
    for (const int shift : {0, 8, 16}) {
        for (int at = 0; at + width <= Window::area; ++at) {
            alongX[at] = 0;
            for (int step = 0; step < width; ++step)
                alongX[at] += colours[at + step] >> shift & 255;
        }
        for (int z = 0; z < chunkSide; ++z)
            for (int x = 0; x < chunkSide; ++x) {
                std::uint32_t sum = 0;
                for (int step = 0; step < width; ++step)
                    sum += alongX[x + Window::side * (z + step)];
                tints[pillarAt(x, z)] |= sum / (width * width) << shift;
            }
    }
    for (int pillar = 0; pillar < chunkArea; ++pillar)
        keys_[pillar] = keys_[pillar] * 0x9e3779b1U + tints[pillar];
}

} // namespace terrane::meshing
