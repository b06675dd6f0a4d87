#include "stream/mesh_outbox.hpp"

#include <ranges>
#include <utility>

namespace terrane {
namespace {

std::size_t bytesOf(const MeshUpdate& update)
{
    return sizeof(update) + std::span(update.mesh.quads).size_bytes();
}

} // namespace

void MeshOutbox::add(MeshUpdate update, bool partOfEdit)
{
    bytes_ += bytesOf(update);
    if (partOfEdit && held_.empty())
        heldSince_ = std::chrono::steady_clock::now();
    // Once something is held, nothing may overtake it: it could be a later mesh of the same chunk.
    (partOfEdit || !held_.empty() ? held_ : ready_.emplace_back()).push_back(std::move(update));
    if (isFull())
        closeEdit();
}

void MeshOutbox::addGroup(std::vector<MeshUpdate> group)
{
    for (const MeshUpdate& update : group)
        bytes_ += bytesOf(update);
    if (held_.empty())
        ready_.push_back(std::move(group));
    else // The group may take away a column whose arrival is held.
        held_.append_range(group | std::views::as_rvalue);
    if (isFull())
        closeEdit();
}

void MeshOutbox::closeEdit()
{
    if (!held_.empty())
        ready_.push_back(std::exchange(held_, {}));
}

bool MeshOutbox::editIsOverdue() const
{
    return !held_.empty() && std::chrono::steady_clock::now() - heldSince_ > std::chrono::milliseconds(100);
}

std::vector<MeshUpdate> MeshOutbox::take(std::size_t budgetInBytes)
{
    std::vector<MeshUpdate> updates;
    std::size_t taken = 0;
    for (; !ready_.empty() && taken < budgetInBytes; ready_.pop_front())
        for (MeshUpdate& update : ready_.front()) {
            taken += bytesOf(update);
            updates.push_back(std::move(update));
        }
    bytes_ -= taken;
    return updates;
}

} // namespace terrane
