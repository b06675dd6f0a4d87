#include "formats/nbt_json.hpp"

#include <algorithm>
#include <utility>

namespace terrane::nbt {
namespace {

boost::json::array itemsOfArray(Tag array, Type itemType)
{
    boost::json::array items;
    for (std::size_t at = 0; at < array.size(); ++at)
        items.emplace_back(
            Tag(itemType, array.body().substr(at * array.body().size() / array.size())).integer().value_or(0));
    return items;
}

} // namespace

// NOLINTBEGIN(misc-no-recursion): Both forms nest, and their parsers limit how deeply.
Value fromJson(const boost::json::value& json)
{
    if (const auto* object = json.if_object()) {
        Value compound = Value::compound();
        for (const auto& [key, member] : *object)
            compound.set(key, fromJson(member));
        return compound;
    }
    if (const auto* array = json.if_array()) {
        // The items of a list must have one type.
        const bool hasFractions = std::ranges::any_of(*array, &boost::json::value::is_double);
        Value list = Value::list();
        for (const boost::json::value& item : *array)
            if (!item.is_null())
                list.items().push_back(hasFractions && item.is_number()
                                           ? Value::number(Type::Double, item.to_number<double>())
                                           : fromJson(item));
        return list;
    }
    if (const auto* text = json.if_string())
        return Value::text(*text);
    if (const bool* flag = json.if_bool())
        return Value::byte(*flag ? 1 : 0);
    if (const std::int64_t* whole = json.if_int64())
        return Value::integral(std::in_range<std::int32_t>(*whole) ? Type::Int : Type::Long, *whole);
    return json.is_number() ? Value::number(Type::Double, json.to_number<double>()) : Value();
}

boost::json::value toJson(const Value& value)
{
    const std::string payload = value.isCompound() || value.type() == Type::List || !value ? "" : value.payload();
    const Tag leaf(value.type(), payload);
    boost::json::array items;
    switch (value.type()) {
    case Type::End: return nullptr;
    case Type::Text: return boost::json::string(value.asText());
    case Type::Float:
    case Type::Double: return value.asNumber();
    case Type::Byte:
        if (value.asInteger() == 0 || value.asInteger() == 1)
            return value.asInteger() == 1;
        [[fallthrough]];
    case Type::Short:
    case Type::Int:
    case Type::Long: return leaf.integer().value_or(0);
    case Type::Compound: {
        // In a list of several types, the game wraps an item under an empty name.
        if (value.members().size() == 1 && value[""])
            return toJson(value[""]);
        boost::json::object object;
        for (const auto& [name, member] : value.members())
            object[name] = toJson(member);
        return object;
    }
    case Type::List:
        for (const Value& item : value.items())
            items.push_back(toJson(item));
        break;
    case Type::Bytes: return itemsOfArray(leaf, Type::Byte);
    case Type::Ints: return itemsOfArray(leaf, Type::Int);
    case Type::Longs: return itemsOfArray(leaf, Type::Long);
    }
    return items;
}
// NOLINTEND(misc-no-recursion)

} // namespace terrane::nbt
