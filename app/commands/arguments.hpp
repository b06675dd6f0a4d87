#pragma once

#include "base/result.hpp"

#include <memory>
#include <optional>
#include <vector>

namespace CLI {
class App;
}

namespace terrane {

/// Describes one command's arguments. Values are text, and are filled in before the command runs.
/// This keeps CLI11, which is slow to compile, out of the commands' files.
class Arguments {
public:
    template <class Value>
    using Parsed = std::shared_ptr<const Value>;

    explicit Arguments(CLI::App& app) : app_(&app) {}

    /// A name that starts with "-" is an option; any other is positional.
    Parsed<std::string> required(const std::string& name, const std::string& form, const std::string& help);
    Parsed<std::optional<std::string>> optional(const std::string& name, const std::string& form,
                                                const std::string& help);
    Parsed<std::string> withDefault(const std::string& name, const std::string& form, const std::string& initial,
                                    const std::string& help);
    Parsed<std::vector<std::string>> repeated(const std::string& name, const std::string& form,
                                              const std::string& help);
    Parsed<bool> flag(const std::string& name, const std::string& help);
    Parsed<std::string> world() { return required("WORLD", "", "The world's folder"); }

    /// Adds a subcommand. The user must give exactly one.
    Arguments subcommand(const std::string& name, const std::string& help);
    bool given() const;

private:
    CLI::App* app_;
};

} // namespace terrane
