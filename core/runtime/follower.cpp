#include "runtime/follower.hpp"

#include "system/files.hpp"

namespace terrane {
namespace {

/// Hashes the sizes and times of the generator's own files, and of those that it reads.
std::uint64_t stampOfInputs(const Generator& generator)
{
    std::uint64_t stamp = stampOf(generator.plugin().file);
    for (const std::filesystem::path& module : generator.plugin().modules)
        stamp += stampOf(module);
    for (const auto& [path, watch] : generator.declarations().watched)
        stamp += watch.stampNow(path);
    return stamp;
}

} // namespace

void Follower::attachTo(const Snapshot& snapshot)
{
    live_ = valueOrThrow(WorldReader::open(snapshot.reader->folder(), WorldReader::View::Live));
    file_ = identityOf(live_->folder() / Store::fileName);
    version_.reset();
    inputs_ = stampOfInputs(*snapshot.generator);
}

std::optional<SnapshotSource::Advance> Follower::check(const Snapshot& present)
{
    constexpr int roundsBetweenSlowChecks = 20;
    const bool isSlowRound = round_++ % roundsBetweenSlowChecks == 0;
    if (identityOf(live_->folder() / Store::fileName) != file_) { // A backup has taken its place.
        if (!isSlowRound)
            return std::nullopt;
        const auto snapshot = source_.ofFolder(live_->folder());
        attachTo(*snapshot);
        return SnapshotSource::Advance{snapshot, {Area::footprintOf(HeightRange().bounds())}};
    }
    const std::uint64_t inputs = isSlowRound ? stampOfInputs(*present.generator) : inputs_;
    const bool wasSaved = std::exchange(inputs_, inputs) != inputs;
    const std::int64_t version = valueOrThrow(live_->dataVersion());
    const bool wasWritten = std::exchange(version_, version) != version;
    if (!wasSaved && !wasWritten && (!retries_ || !isSlowRound))
        return std::nullopt;

    Result<SnapshotSource::Advance> next = attempt([&] { return source_.advance(present, wasSaved); });
    // A generator's file that is broken is tried again when it is next saved. Edits go on showing on its last good
    // build.
    retries_ = !next &&
               (wasSaved || std::ranges::contains(std::array{ErrorCode::Busy, ErrorCode::Io, ErrorCode::PluginMissing},
                                                  next.error().code));
    if (next && next->snapshot->state.recipe != present.state.recipe)
        inputs_ = stampOfInputs(*next->snapshot->generator);
    return valueOrThrow(std::move(next));
}

} // namespace terrane
