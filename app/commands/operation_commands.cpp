#include "commands/operation_commands.hpp"

#include "operations/argument_text.hpp"

#include <algorithm>
#include <ranges>

namespace terrane {
namespace {

std::string optionNameOf(const Parameter& parameter)
{
    std::string name = parameter.name;
    if (parameter.placeholder.empty() && parameter.type != Parameter::Type::Flag) {
        std::ranges::transform(name, name.begin(), [](unsigned char letter) { return std::toupper(letter); });
        return name;
    }
    std::ranges::replace(name, '_', '-');
    return "--" + name;
}

} // namespace

OperationCommands::OperationCommands(Arguments command, std::string_view name)
{
    for (const Operation& operation : operations()) {
        if (!operation.id.starts_with(std::format("{}.", name)))
            continue;
        Subcommand& added = subcommands_.emplace_back(
            &operation, command.subcommand(operation.id.substr(name.size() + 1), operation.help));
        for (const Parameter& parameter : operation.parameters)
            added.texts.push_back(define(added.arguments, parameter));
    }
}

OperationCommands::Texts OperationCommands::define(Arguments& arguments, const Parameter& parameter)
{
    using Type = Parameter::Type;
    using List = std::vector<std::string>;
    const std::string name = optionNameOf(parameter);
    if (parameter.type == Type::Flag)
        return [given = arguments.flag(name, parameter.help)] { return List(*given ? 1 : 0); };
    if (isRepeated(parameter))
        return [texts = arguments.repeated(name, parameter.placeholder, parameter.help)] { return *texts; };
    if (parameter.presence == Parameter::Presence::Required)
        return [text = arguments.required(name, parameter.placeholder, parameter.help)] { return List{*text}; };
    const std::string help = parameter.defaultText.empty()
                                 ? parameter.help
                                 : std::format("{}. The default is {}", parameter.help, parameter.defaultText);
    return [text = arguments.optional(name, parameter.placeholder, help)] { return *text ? List{**text} : List(); };
}

std::optional<OperationCommands::Call> OperationCommands::parse(Context& context, const std::string& world) const
{
    const IsOwnBlock isOwn = context.ownBlocksOf(world);
    const auto given = std::ranges::find_if(subcommands_, &Arguments::given, &Subcommand::arguments);
    if (given == subcommands_.end())
        return std::nullopt;
    Call call{*given->operation, {}};
    for (const auto& [parameter, textsOf] : std::views::zip(call.operation.parameters, given->texts))
        if (const std::vector<std::string> texts = textsOf(); !texts.empty())
            call.arguments.set(parameter.name, parseArgument(parameter, optionNameOf(parameter), texts,
                                                             {isOwn, context.paths.library}));
    return call;
}

} // namespace terrane
