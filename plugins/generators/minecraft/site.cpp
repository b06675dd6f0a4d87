#include "site.hpp"

namespace minecraft {

using namespace terrane;

namespace {

/// Finds the ground, and any building on it or just under it.
void findGround(Site& site, int bottom, const auto& roleAt)
{
    constexpr int solidEarth = 6;
    int earth = 0;
    for (int y = site.top; y >= bottom && earth < solidEarth && site.bedrock == Site::none; --y) {
        const BlockRole role = roleAt(y);
        earth = isGround(role) ? earth + 1 : 0;
        if (role == BlockRole::Built) {
            site.foundation = static_cast<std::int16_t>(y);
            site.ground = Site::none;
        } else if (isGround(role) && site.ground == Site::none) {
            site.ground = static_cast<std::int16_t>(y);
        }
        if (role == BlockRole::Bedrock)
            site.bedrock = static_cast<std::int16_t>(y);
    }
    for (int y = site.ground; y >= bottom && site.bedrock == Site::none; --y)
        if (roleAt(y) == BlockRole::Bedrock)
            site.bedrock = static_cast<std::int16_t>(y);
}

void findTree(Site& site, const auto& roleAt)
{
    int highestBuilt = site.ground;
    bool hasCrown = false;
    for (int y = site.ground + 1; y <= site.top; ++y) {
        highestBuilt = roleAt(y) == BlockRole::Built ? y : highestBuilt;
        hasCrown = hasCrown || roleAt(y) == BlockRole::Crown;
    }
    if (!site.isBuilt() && roleAt(site.ground + 1) == BlockRole::Log) {
        // Logs with no leaves over them are a cabin's wall.
        site.hasTrunk = hasCrown;
        site.foundation = hasCrown ? Site::none : static_cast<std::int16_t>(site.ground + 1);
        return;
    }
    // What rests on a building, such as a beam or a hedge, is a part of it.
    int y = highestBuilt + 1;
    while (site.isBuilt() && roleAt(y) != BlockRole::Air)
        ++y;
    for (; y <= site.top && site.canopy == Site::none; ++y)
        if (roleAt(y) == BlockRole::Crown || roleAt(y) == BlockRole::Log)
            site.canopy = static_cast<std::int16_t>(y);
}

} // namespace

Site Site::of(std::span<const sdk::Block> pillar, int bottom, const ChunkReader& reader)
{
    const auto roleAt = [&](int y) {
        const auto level = static_cast<std::size_t>(y - bottom);
        return level < pillar.size() ? reader.roleOf(pillar[level]) : BlockRole::Air;
    };
    Site site;
    for (int y = bottom + static_cast<int>(pillar.size()) - 1; y >= bottom && site.top == none; --y)
        if (roleAt(y) != BlockRole::Air)
            site.top = static_cast<std::int16_t>(y);
    findGround(site, bottom, roleAt);
    if (site.ground == none)
        return site;
    for (int y = site.ground + 1; roleAt(y) == BlockRole::Fluid; ++y)
        site.water = static_cast<std::int16_t>(y);
    for (int y = site.ground - crustDepth + 1; y < site.ground; ++y)
        if (roleAt(y) == BlockRole::Fluid)
            site.pool = static_cast<std::int16_t>(y);
    findTree(site, roleAt);
    return site;
}

std::shared_ptr<const SiteCache::Sites> SiteCache::of(ChunkPlace place, ChunkReader& reader)
{
    constexpr std::size_t maxChunks = 8192; // about 35 MB
    {
        const std::scoped_lock lock(mutex_);
        if (const auto found = chunks_.find(place); found != chunks_.end())
            return found->second;
    }
    const DenseChunk chunk = DenseChunk::read(place, reader);
    const auto sites = std::make_shared<Sites>();
    for (int column = 0; column < cubeSide * cubeSide; ++column)
        (*sites)[column] = Site::of(chunk.pillar(column % cubeSide, column / cubeSide), chunk.bottom(), reader);

    const std::scoped_lock lock(mutex_);
    if (chunks_.emplace(place, sites).second)
        oldestFirst_.push_back(place);
    if (oldestFirst_.size() > maxChunks) {
        chunks_.erase(oldestFirst_.front());
        oldestFirst_.pop_front();
    }
    return sites;
}

} // namespace minecraft
