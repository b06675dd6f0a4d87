#include "mesh/rooms.hpp"

#include <algorithm>
#include <bit>

namespace terrane {
namespace {

/// Finds the vertical runs of voxels that are not opaque, and unites the runs that touch.
class OpenRuns {
public:
    explicit OpenRuns(const VoxelBits& opaque)
    {
        runs_.reserve(2 * std::size_t{chunkArea});
        for (int pillar = 0; pillar < chunkArea; ++pillar) {
            for (std::uint32_t clear = ~opaque[pillar]; clear != 0;) {
                const std::uint32_t rest = clear & (clear + (clear & -clear));
                const int run = static_cast<int>(runs_.size());
                runs_.push_back({clear ^ rest, run});
                if (pillar % chunkSide > 0)
                    join(run, pillar - 1);
                if (pillar >= chunkSide)
                    join(run, pillar - chunkSide);
                clear = rest;
            }
            starts_[pillar + 1] = static_cast<int>(runs_.size());
        }
        findPortals();
    }

    std::span<const Rooms::Portals> rooms() const { return rooms_; }

    std::optional<Rooms::Portals> around(glm::ivec3 local)
    {
        const int pillar = pillarAt(local.x, local.z);
        for (int run = starts_[pillar]; run < starts_[pillar + 1]; ++run)
            if ((runs_[run].bits >> local.y & 1) != 0)
                return portalsOf(run);
        return std::nullopt;
    }

private:
    struct Run {
        std::uint32_t bits;
        int parent;
        int room = -1;
    };

    int rootOf(int run)
    {
        while (runs_[run].parent != run)
            run = runs_[run].parent = runs_[runs_[run].parent].parent;
        return run;
    }

    void join(int run, int pillar)
    {
        for (int other = starts_[pillar]; other < starts_[pillar + 1]; ++other)
            if ((runs_[other].bits & runs_[run].bits) != 0) {
                const int root = rootOf(other);
                runs_[rootOf(run)].parent = root;
            }
    }

    Rooms::Portals& portalsOf(int run)
    {
        int& room = runs_[rootOf(run)].room;
        if (room < 0) {
            room = static_cast<int>(rooms_.size());
            rooms_.emplace_back();
        }
        return rooms_[room];
    }

    void findPortals()
    {
        for (int pillar = 0; pillar < chunkArea; ++pillar)
            for (int run = starts_[pillar]; run < starts_[pillar + 1]; ++run) {
                const std::uint32_t bits = runs_[run].bits;
                const glm::ivec3 low(pillar % chunkSide, std::countr_zero(bits), pillar / chunkSide);
                const glm::ivec3 high(low.x, std::bit_width(bits) - 1, low.z);
                const glm::ivec3 first = low / Rooms::portalSize;
                const glm::ivec3 last = high / Rooms::portalSize;
                Rooms::Portals& portals = portalsOf(run);
                for (int axis = 0; axis < 3; ++axis) {
                    const std::uint64_t squares = std::uint64_t{bitRange(first[uAxisOf(axis)], last[uAxisOf(axis)])}
                                                  << 8 * first[vAxisOf(axis)];
                    portals[axis] |= low[axis] == 0 ? squares : 0;
                    portals[axis + 3] |= high[axis] == chunkSide - 1 ? squares : 0;
                }
            }
    }

    std::vector<Run> runs_;
    std::array<int, chunkArea + 1> starts_{};
    std::vector<Rooms::Portals> rooms_;
};

} // namespace

Rooms::Rooms(std::shared_ptr<const Section> section) : section_(std::move(section))
{
    constexpr std::size_t maxPassages = 32;
    if (section_->isAll(Form::Opaque))
        return;
    const OpenRuns runs(section_->bits(Form::Opaque));
    for (const Portals& portals : runs.rooms()) {
        if (std::ranges::count(portals, 0U) > cubeFaceCount - 2)
            continue;
        if (passages_.size() < maxPassages)
            passages_.emplace_back();
        std::ranges::transform(portals, passages_.back(), passages_.back().begin(), std::bit_or());
    }
}

std::optional<Rooms::Portals> Rooms::around(glm::ivec3 local) const
{
    return OpenRuns(section_->bits(Form::Opaque)).around(local);
}

} // namespace terrane
