// These loops work on all lanes at once. `Real` is double for the game's values, and float for the far view.
#pragma once

#include "datapack/density/node.hpp"

namespace terrane::worldgen {

/// Each lane's value lies from `low` to `high`.
template <class Real>
struct LaneRanges {
    const Lanes<Real>& low;
    const Lanes<Real>& high;
};

template <class Real>
struct Kernels {
    using Values = Lanes<Real>;

    /// These two take an operation from `Op::Add` on. One with a single input ignores the second.
    static void apply(const Operation& operation, const Values& first, const Values& second, Values& out);
    static void bound(const Operation& operation, LaneRanges<Real> first, LaneRanges<Real> second, Values& low,
                      Values& high);

    static LaneMask whereBelow(const Values& values, Real limit);
    static LaneMask whereBelow(const Values& values, const Values& limits);
    static LaneMask whereZero(const Values& values);
    /// Copies some lanes.
    static void copy(LaneMask lanes, const Values& from, Values& out);
    /// Widens some lanes' ranges to hold others.
    static void widen(LaneMask lanes, LaneRanges<Real> other, Values& low, Values& high);

    /// Rounds to float, in which the game works out splines.
    static void narrow(const Values& values, Lanes<float>& out);
    /// Sets the lanes whose places lie between a spline's point and its next. Point -1 stands for all before the first.
    static void splineSegment(const Operation& spline, int point, LaneMask lanes, const Lanes<float>& places,
                              const Values& from, const Values& to, Values& out);
};

} // namespace terrane::worldgen
