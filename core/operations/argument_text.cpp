#include "operations/argument_text.hpp"

#include "base/text.hpp"
#include "formats/compass.hpp"
#include "import/library.hpp"
#include "operations/values.hpp"

namespace terrane {
namespace {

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
std::string parseObjects(const std::vector<std::string>& texts, const ArgumentSources& sources)
{
    std::vector<ObjectEntry> entries = ObjectEntry::parseList(joined(texts, "\n"));
    for (ObjectEntry& entry : entries)
        if (std::error_code error; !std::filesystem::exists(sources.findFile(entry.name), error))
            entry.name = findInLibrary(sources.library, entry.name).value_or(entry.name).string();
    return ObjectEntry::textOf(entries);
}

} // namespace

OperationArguments::Value parseArgument(const Parameter& parameter, const std::string& option,
                                        const std::vector<std::string>& texts, const ArgumentSources& sources)
{
    const IsOwnBlock& isOwn = sources.isOwn;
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
    case Type::Where:
        return std::make_shared<const MaskExpression>(
            text, [&](const std::string& name) { return AssetFile::ofImage(sources.findFile(name)); }, isOwn);
    case Type::Objects: return parseObjects(texts, sources);
    case Type::Items: return std::vector(std::from_range, texts | std::views::transform(parseItem));
    }
    return text;
}

} // namespace terrane
