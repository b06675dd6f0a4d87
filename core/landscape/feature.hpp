#pragma once

#include "landscape/course.hpp"
#include "landscape/stroke.hpp"

#include <variant>

namespace terrane {

/// Something that a user has drawn, and can select, change or delete by itself.
using Feature = std::variant<LandStroke, Course>;

/// Returns the id of its brush, or of its kind of course.
std::string_view kindOf(const Feature& feature);
/// Returns whether it is an image that is laid at one point.
bool isStamp(const Feature& feature);
Options& optionsOf(Feature& feature);
const Options& optionsOf(const Feature& feature);
/// Lists the settings that are kept in its options.
SettingSpecs optionSpecsOf(const Feature& feature);
Result<> validate(const Feature& feature);

/// Returns a feature with no points and the default settings.
LandStroke newStroke(const BrushType& type);
Course newCourse(const CourseKind& kind);

/// Lists every setting that a user can change. A stroke's include its brush's radius, strength and the like.
SettingSpecs specsOf(const Feature& feature);
Settings settingsOf(const Feature& feature);
/// The settings must be valid, and complete.
void assignSettings(Feature& feature, const Settings& settings);

std::vector<glm::ivec2> pointsOf(const Feature& feature);
/// A stroke keeps the gaps in its path if the number of points stays the same.
void assignPoints(Feature& feature, std::span<const glm::ivec2> points);
/// Returns the metres from its line to its edge.
double halfWidthOf(const Feature& feature);

} // namespace terrane
