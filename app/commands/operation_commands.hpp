#pragma once

#include "commands/command.hpp"
#include "operations/operation.hpp"

namespace terrane {

/// Gives a command a subcommand for each operation whose id starts with the command's name.
class OperationCommands {
public:
    struct Call {
        const Operation& operation;
        OperationArguments arguments;

        Result<Change> operator()(const EditContext& context) const { return operation.run(context, arguments); }
        bool readsLand() const { return operation.readsLand(arguments); }
    };

    OperationCommands(Arguments command, std::string_view name);

    /// Returns the operation that the user asked for, or nothing if they gave another subcommand.
    std::optional<Call> parse(Context& context, const std::string& world) const;

private:
    /// Returns the texts that the user gave for one parameter. A flag that was given has one empty text.
    using Texts = std::function<std::vector<std::string>()>;

    struct Subcommand {
        const Operation* operation;
        Arguments arguments;
        std::vector<Texts> texts{};
    };

    static Texts define(Arguments& arguments, const Parameter& parameter);

    std::vector<Subcommand> subcommands_;
};

} // namespace terrane
