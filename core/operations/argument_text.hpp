#pragma once

#include "operations/operation.hpp"

namespace terrane {

/// What an argument's text may refer to.
struct ArgumentSources {
    IsOwnBlock isOwn;
    std::span<const std::filesystem::path> library;
    PathOfName findFile = fileAsNamed;
};

/// Returns whether a parameter takes several texts.
inline bool isRepeated(const Parameter& parameter)
{
    using enum Parameter::Type;
    return parameter.type == Texts || parameter.type == Places || parameter.type == Items || parameter.type == Objects;
}

/// Parses the texts that a command or a script gave for a parameter. `option` names it in messages. Throws on a
/// mistake.
OperationArguments::Value parseArgument(const Parameter& parameter, const std::string& option,
                                        const std::vector<std::string>& texts, const ArgumentSources& sources);

} // namespace terrane
