#include "lodcache/evictor.hpp"

#include <algorithm>

namespace lodcache {

void Evictor::recordUse(const std::string& name)
{
    storage_.touch(name);
    if (keepUsed_) {
        const std::scoped_lock lock(mutex_);
        used_.insert(name);
    }
}

bool Evictor::put(const std::string& name, std::string_view record)
{
    const std::scoped_lock lock(mutex_);
    if (record.size() > limit_)
        return false;
    if (record.size() > bytesUntilRecount_ || bytes_ + record.size() > limit_)
        makeRoom(record.size());
    if (bytes_ + record.size() > limit_)
        return false;
    storage_.write(name, record);
    if (keepUsed_)
        used_.insert(name);
    ++entries_;
    bytes_ += record.size();
    bytesUntilRecount_ -= std::min<std::uint64_t>(bytesUntilRecount_, record.size());
    return true;
}

void Evictor::discard(const std::string& name, std::uint64_t bytes)
{
    const std::scoped_lock lock(mutex_);
    remove({name, bytes, 0});
}

void Evictor::measure()
{
    const std::scoped_lock lock(mutex_);
    recount();
}

void Evictor::trim()
{
    const std::scoped_lock lock(mutex_);
    makeRoom(0);
}

void Evictor::clear()
{
    const std::scoped_lock lock(mutex_);
    storage_.clear();
    recount();
}

std::vector<Storage::Entry> Evictor::recount()
{
    entries_ = bytes_ = 0; // these stay right if the storage turns out to be damaged
    std::vector<Storage::Entry> listed = storage_.list();
    entries_ = listed.size();
    bytes_ = std::ranges::fold_left(listed, std::uint64_t{0},
                                    [](std::uint64_t sum, const Storage::Entry& entry) { return sum + entry.bytes; });
    bytesUntilRecount_ = limit_ / 16;
    return listed;
}

/// Evicts a tenth more than it must, so that a full cache is not listed again for every record.
void Evictor::makeRoom(std::uint64_t bytes)
{
    std::vector<Storage::Entry> listed = recount();
    if (bytes_ + bytes <= limit_)
        return;
    std::ranges::sort(listed, {}, &Storage::Entry::lastUse);
    for (const Storage::Entry& entry : listed)
        if (bytes_ + bytes > limit_ - limit_ / 10 && !used_.contains(entry.name))
            remove(entry);
}

void Evictor::remove(const Storage::Entry& entry)
{
    storage_.remove(entry.name);
    entries_ -= std::min<std::uint64_t>(entries_, 1);
    bytes_ -= std::min<std::uint64_t>(bytes_, entry.bytes);
}

} // namespace lodcache
