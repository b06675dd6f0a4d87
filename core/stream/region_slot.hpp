#pragma once

#include "base/parallel.hpp"
#include "lod/region.hpp"

namespace terrane {

/// The state of one region of the far view: it is looked up in the cache, and then built, which generates its source if
/// the cache had none, and meshes it.
class RegionSlot {
public:
    explicit RegionSlot(RegionPos at) : position(at) {}

    const RegionPos position;

    /// The present land, without edits. It is null until the region has been found or generated.
    const std::shared_ptr<const LodSource>& source() const { return source_; }
    /// What the latest mesh was made from, which may be an earlier land.
    const std::shared_ptr<const LodSource>& displayedSource() const { return displayedSource_; }
    /// Whether an earlier land's meshes are on screen.
    bool isOutdated() const { return isOutdated_; }
    bool canStart() const { return needsMesh_ && !isBusy_; }
    bool needsLookup() const { return !source_ && !wasLookedUp_; }
    bool hasWorkToCome() const { return needsMesh_ || isBusy_; }
    const std::optional<Error>& readError() const { return readError_; }

    void invalidateMesh() { needsMesh_ = true; }
    void cancel() { supersede(work_); }

    void reloadLand()
    {
        cancel();
        source_.reset();
        wasLookedUp_ = false;
        isOutdated_ = isShown_;
        needsMesh_ = true;
    }

    /// Returns the token that says when the lookup is no longer wanted.
    std::stop_token beginLookup()
    {
        precondition(canStart());
        isBusy_ = true;
        return work_.get_token();
    }

    /// `source` is null after a miss.
    void finishLookup(std::shared_ptr<const LodSource> source)
    {
        isBusy_ = false;
        wasLookedUp_ = true;
        source_ = std::move(source);
    }

    std::stop_token beginBuild()
    {
        std::stop_token stop = beginLookup();
        needsMesh_ = false;
        return stop;
    }

    void finishBuild(const std::shared_ptr<const LodSource>& source)
    {
        isBusy_ = isOutdated_ = false;
        isShown_ = true;
        readError_.reset();
        displayedSource_ = source_ = source;
    }

    void failBuild(std::optional<Error> readError)
    {
        isBusy_ = false;
        readError_ = std::move(readError);
    }

    /// Ends a lookup or a build that was cancelled.
    void abandon() { isBusy_ = false; }

    /// Returns true if the region has meshes on screen, which the caller removes.
    bool withdraw()
    {
        isOutdated_ = false;
        return std::exchange(isShown_, false);
    }

private:
    std::shared_ptr<const LodSource> source_, displayedSource_;
    std::stop_source work_;
    std::optional<Error> readError_;
    bool wasLookedUp_ = false, needsMesh_ = true, isBusy_ = false, isShown_ = false, isOutdated_ = false;
};

} // namespace terrane
