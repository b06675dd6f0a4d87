#include "commands/operation_commands.hpp"

#include "base/text.hpp"
#include "commands/values.hpp"
#include "formats/compass.hpp"
#include "import/library.hpp"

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

/// Parses `[SLOT=]ITEM[*COUNT]`.
ItemRequest parseItem(std::string_view text)
{
    if (text.find_first_of("[{") != std::string_view::npos)
        throwError(ErrorCode::Unsupported,
                   "{:?} has components, and --item takes only an id; import a schematic that holds the item", text);
    const std::size_t equals = text.find('=');
    const std::string_view rest = text.substr(equals + 1);
    const std::size_t star = rest.find('*');
    ItemRequest request{{}, std::string(rest.substr(0, star))};
    if (star != std::string_view::npos)
        request.count = parseInteger("the COUNT of --item", rest.substr(star + 1), 1, 100'000);
    if (equals != std::string_view::npos)
        request.slot = parseInteger("the SLOT of --item", text.substr(0, equals), 0, 100'000);
    return request;
}

/// A name that is no file here may be one in the library.
std::string parseObjects(const std::vector<std::string>& texts, std::span<const std::filesystem::path> library)
{
    std::vector<ObjectEntry> entries = ObjectEntry::parseList(joined(texts, "\n"));
    for (ObjectEntry& entry : entries)
        if (std::error_code error; !std::filesystem::exists(entry.name, error))
            entry.name = findInLibrary(library, entry.name).value_or(entry.name).string();
    return ObjectEntry::textOf(entries);
}

OperationArguments::Value parseValue(const Parameter& parameter, const std::vector<std::string>& texts,
                                     const IsOwnBlock& isOwn, const HostPaths& paths)
{
    const std::string option = optionNameOf(parameter);
    const std::string& text = texts.front();
    const auto parsePlace = [&](const std::string& place) {
        const std::vector<int> numbers = parseIntegers(option, "x,z", place);
        return glm::ivec2(numbers[0], numbers[1]);
    };
    using Type = Parameter::Type;
    switch (parameter.type) {
    case Type::Flag: return true;
    case Type::Integer:
        return parseInteger(option, text, static_cast<int>(parameter.minimum), static_cast<int>(parameter.maximum));
    case Type::Number: return parseNumberWithin(option, text, parameter.minimum, parameter.maximum);
    case Type::Text: break;
    case Type::Texts: return texts;
    case Type::Direction: return static_cast<int>(parseChoice(option, text, directionNames));
    case Type::Place: return parsePlace(text);
    case Type::Places: return std::vector(std::from_range, texts | std::views::transform(parsePlace));
    case Type::Voxel: {
        const std::vector<int> numbers = parseIntegers(option, "x,y,z", text);
        return glm::ivec3(numbers[0], numbers[1], numbers[2]);
    }
    case Type::Box: return parseBox(text);
    case Type::Block: return valueOrThrow(parseTypedBlock(text, isOwn));
    case Type::Mix: return valueOrThrow(Mix::parse(text, isOwn));
    case Type::Filter: return valueOrThrow(BlockFilter::parse(text, isOwn));
    case Type::Where: return std::make_shared<const MaskExpression>(text, AssetFile::ofImage, isOwn);
    case Type::Objects: return parseObjects(texts, paths.library);
    case Type::Items: return std::vector(std::from_range, texts | std::views::transform(parseItem));
    }
    return text;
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
    if (parameter.type == Type::Texts || parameter.type == Type::Places || parameter.type == Type::Items ||
        parameter.type == Type::Objects)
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
            call.arguments.set(parameter.name, parseValue(parameter, texts, isOwn, context.paths));
    return call;
}

} // namespace terrane
