#pragma once

// These add and change strokes and courses within an action. Failures throw Exception.

#include "edit/edit.hpp"

namespace terrane {

/// Holds a landscape stroke as drawn, before its smoothing or flattening heights are read from the land.
struct Sweep {
    LandStroke stroke;
    /// If set, the stroke flattens to the ground at its start, and ignores its amount.
    bool levelsAtStart = false;

    bool operator==(const Sweep&) const = default;
};

// An empty layer name means the top visible layer of the right kind, which is added if none exists.
void addSweep(Action& action, const EditContext& context, Sweep sweep, std::string_view layerName);
void addCourse(Action& action, const Course& course, std::string_view layerName);

/// Stores a feature in place of another. A dab of smoothing that has moved or grown reads the land again.
void replaceFeature(Action& action, const EditContext& context, FeatureId id, Feature feature);

/// Returns the name of a stroke's step in the history.
const char* labelOf(const BrushType& type, bool isNegative);

} // namespace terrane
