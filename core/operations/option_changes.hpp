#pragma once

// These turn what a user gave for the settings of a layer or a feature into its options. Failures throw Exception.

#include "operations/operation.hpp"

namespace terrane {

Parameter parameterOf(const SettingSpec& spec, Parameter::Presence presence = Parameter::Presence::Optional);
/// Adds a parameter for each setting that the list lacks. Its value is checked later, since kinds differ in their
/// ranges.
void addParameters(std::vector<Parameter>& parameters, const SettingSpecs& specs);

/// Returns the argument `settings`, with every number, flag and text among the others that does not say what to change.
Settings settingsIn(const OperationArguments& given);

/// Checks changes, copies the files that they name into the world, and drops those that are no longer named. A name
/// that is not on disk may be one that the options already have. `subject` is like "a lake".
void changeOptions(Options& options, const SettingSpecs& specs, const Settings& changes, const EditContext& context,
                   std::string_view subject);

} // namespace terrane
