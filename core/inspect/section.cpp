#include "inspect/section.hpp"

#include "generate/biomes.hpp"
#include "lod/far_landscape.hpp"
#include "world/slice.hpp"

namespace terrane {
namespace {

enum class Space : std::uint8_t { Filled, OpenAir, CoveredAir };

void drawSectionColumn(SectionPicture& picture, std::span<Space> spaces, int column, const Slice& slice,
                       const Generator& generator, bool showsBiomes)
{
    const glm::ivec2 place = picture.line.column(column);
    bool isUnderRoof = false;
    Block last;
    BlockLook look = generator.looks().of(last);
    for (glm::ivec3 voxel(place.x, picture.height.max, place.y); voxel.y >= picture.height.min; --voxel.y) {
        const Block block = slice.at(chunkOf(voxel.y))->blocks.at(voxel & (chunkSide - 1));
        if (std::exchange(last, block) != block)
            look = generator.looks().of(block);
        isUnderRoof = isUnderRoof || (look.hasBulk() && !look.vegetation && look.form != Form::Water);
        Colour colour = isUnderRoof ? SectionPicture::cave : SectionPicture::sky;
        if (look.form != Form::Empty)
            colour = look.colourUnder(slice.tintAt(voxel));
        if (showsBiomes && isUnderRoof)
            colour = blend(colourOfBiome(generator.biomes()[slice.biomeAt(voxel)].id), colour,
                           look.form == Form::Empty ? 0.75f : 0);
        picture.pixels[picture.indexOf(column, voxel.y)] = colour;
        picture.blocks[picture.indexOf(column, voxel.y)] = block;
        if (look.form == Form::Empty)
            spaces[picture.indexOf(column, voxel.y)] = isUnderRoof ? Space::CoveredAir : Space::OpenAir;
    }
}

/// Without this, the air under an overhang or a bridge would look like a cave.
void spreadDaylight(SectionPicture& picture, std::span<const Space> spaces)
{
    constexpr int reach = SectionPicture::daylightReach;
    const int width = picture.width();
    std::vector<int> distances(width);
    for (int y = picture.height.min; y <= picture.height.max; ++y) {
        const std::size_t row = picture.indexOf(0, y);
        const auto next = [&](int distance, int column) {
            if (spaces[row + column] == Space::CoveredAir)
                return std::min(distance + 1, reach);
            return spaces[row + column] == Space::OpenAir ? 0 : reach;
        };
        for (int column = 0, distance = reach; column < width; ++column)
            distances[column] = distance = next(distance, column);
        for (int column = width - 1, distance = reach; column >= 0; --column) {
            distance = next(distance, column);
            if (const int nearest = std::min(distance, distances[column]); nearest > 0 && nearest < reach)
                picture.pixels[row + column] =
                    blend(SectionPicture::sky, picture.pixels[row + column], static_cast<float>(nearest) / reach);
        }
    }
}

} // namespace

SectionPicture SectionPicture::of(const Generator& generator, WorldReader* reader, const SectionLine& line,
                                  bool showsBiomes, const JobControl& job)
{
    for (const glm::ivec2 end : {line.from, line.to})
        if (std::max(std::abs(end.x), std::abs(end.y)) > worldReach)
            throwError(ErrorCode::Invalid, "{},{} is outside the world, which ends at {} m", end.x, end.y, worldReach);
    if (line.columnCount() > maxColumns)
        throwError(ErrorCode::TooLarge, "the section is {:.0f} m long, and may be {} m", line.length(), maxColumns - 1);
    SectionPicture picture{line, generator.recipe().height};
    picture.pixels.resize(static_cast<std::size_t>(picture.width()) * picture.rows());
    picture.blocks.resize(picture.pixels.size());
    std::vector<Space> spaces(picture.pixels.size());

    std::vector<std::pair<ColumnPos, std::vector<int>>> tiles;
    for (int column = 0; column < picture.width(); ++column) {
        const ColumnPos position{chunkOf(line.column(column).x), chunkOf(line.column(column).y)};
        if (tiles.empty() || tiles.back().first != position)
            tiles.emplace_back(position, std::vector<int>());
        tiles.back().second.push_back(column);
    }
    const auto drawTile = [&](std::size_t number) {
        const Slice slice = Slice::read(generator, reader, tiles[number].first, job.stop);
        for (const int column : tiles[number].second)
            drawSectionColumn(picture, spaces, column, slice, generator, showsBiomes);
    };
    valueOrThrow(parallelFor(tiles.size(), job.executor, drawTile, [&](double done) { job.report(done); }));
    spreadDaylight(picture, spaces);
    return picture;
}

} // namespace terrane
