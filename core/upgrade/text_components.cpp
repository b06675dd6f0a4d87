#include "upgrade/text_components.hpp"

#include "base/text.hpp"

#include <boost/json.hpp>

namespace terrane {
namespace {

namespace json = boost::json;
using nbt::Value;

/// Old signs hold bare words where JSON belongs, and the game shows those as they are.
json::value jsonInString(const std::string& text)
{
    boost::system::error_code error;
    const json::value parsed = json::parse(text, error);
    if (!error && parsed.is_null())
        return "";
    return error || parsed.is_number() || parsed.is_bool() ? json::value(text) : parsed;
}

const char* valueKeyOfClick(const json::object& click)
{
    const json::value* action = click.if_contains("action");
    const std::string_view name = action != nullptr && action->is_string() ? action->get_string().subview() : "";
    if (name.ends_with("command"))
        return "command";
    if (name == "open_url")
        return "url";
    return name == "change_page" ? "page" : "value";
}

void renameKey(json::object& object, std::string_view from, std::string_view to)
{
    if (const json::value* found = object.if_contains(from); found != nullptr && from != to) {
        json::value moved = *found;
        object.erase(from);
        object[to] = std::move(moved);
    }
}

void convertEvents(json::object& object, bool toNbt)
{
    const auto rename = [toNbt](json::object& holder, std::string_view before, std::string_view after) {
        renameKey(holder, toNbt ? before : after, toNbt ? after : before);
    };
    const auto eventAt = [&](const char* before, const char* after) {
        rename(object, before, after);
        json::value* event = object.if_contains(toNbt ? after : before);
        return event ? event->if_object() : nullptr;
    };
    if (json::object* click = eventAt("clickEvent", "click_event")) {
        rename(*click, "value", valueKeyOfClick(*click));
        if (json::value* page = click->if_contains("page"); page != nullptr && page->is_string())
            *page = parseNumber<int>(page->get_string()).value_or(1);
        if (json::value* page = click->if_contains("value"); page != nullptr && page->is_int64())
            *page = std::to_string(page->get_int64());
    }
    if (json::object* hover = eventAt("hoverEvent", "hover_event")) {
        rename(*hover, "contents", "value");
        // From 1.21.5, items and entities are described differently, and an invalid event would lose the whole text.
        if ((*hover)["action"] != "show_text")
            object.erase(toNbt ? "hover_event" : "hoverEvent");
    }
}

// NOLINTBEGIN(misc-no-recursion): The parsers of both forms limit the depth.
Value nbtOfJson(json::value value)
{
    if (json::object* object = value.if_object()) {
        convertEvents(*object, true);
        Value compound = Value::compound();
        for (auto& member : *object)
            compound.set(member.key(), nbtOfJson(std::move(member.value())));
        return compound;
    }
    if (json::array* array = value.if_array()) {
        Value list = Value::list();
        for (json::value& item : *array)
            if (!item.is_null())
                list.items().push_back(nbtOfJson(std::move(item)));
        return list;
    }
    if (value.is_string())
        return Value::text(value.get_string());
    if (value.is_bool())
        return Value::byte(value.get_bool() ? 1 : 0);
    if (value.is_int64())
        return Value::integral(nbt::Type::Int, value.get_int64());
    return value.is_number() ? Value::number(nbt::Type::Double, value.to_number<double>()) : Value();
}

json::value jsonOfNbt(const Value& value)
{
    switch (value.type()) {
    case nbt::Type::Compound: {
        if (const Value& wrapped = value[""])
            return jsonOfNbt(wrapped);
        json::object object;
        for (const auto& [name, member] : value.members())
            object[name] = jsonOfNbt(member);
        convertEvents(object, false);
        return object;
    }
    case nbt::Type::List: {
        json::array array;
        for (const Value& item : value.items())
            array.push_back(jsonOfNbt(item));
        return array;
    }
    case nbt::Type::Byte: return value.asInteger() != 0;
    case nbt::Type::Int: return value.asInteger();
    default: return json::string(value.asText());
    }
}

std::string plainTextOfJson(const json::value& value)
{
    std::string text;
    if (value.is_string())
        text = value.get_string();
    if (const json::array* array = value.if_array())
        for (const json::value& item : *array)
            text += plainTextOfJson(item);
    if (const json::object* object = value.if_object())
        for (const char* key : {object->contains("translate") ? "translate" : "text", "extra"})
            if (const json::value* part = object->if_contains(key))
                text += plainTextOfJson(*part);
    return text;
}
// NOLINTEND(misc-no-recursion)

} // namespace

Value literalComponent(std::string_view text, int dataVersion)
{
    return Value::text(dataVersion < dataVersions::textAsNbt ? serialize(json::object{{"text", text}}) : text);
}

std::string plainTextOf(const Value& component, int dataVersion)
{
    return plainTextOfJson(dataVersion < dataVersions::textAsNbt ? jsonInString(component.asText())
                                                                 : jsonOfNbt(component));
}

void convertComponent(Value* component, const Conversion& conversion)
{
    if (component == nullptr)
        return;
    if (conversion.upgradesPast(dataVersions::textAsNbt))
        *component = nbtOfJson(jsonInString(component->asText()));
    else if (conversion.downgradesPast(dataVersions::textAsNbt))
        *component = Value::text(serialize(jsonOfNbt(*component)));
    else if (conversion.upgradesPast(dataVersions::namedBlocks))
        *component = Value::text(serialize(jsonInString(component->asText())));
}

void convertFormerPlainText(Value* text, int formatted, const Conversion& conversion)
{
    if (text != nullptr && conversion.upgradesPast(formatted))
        *text = literalComponent(text->asText(), conversion.to);
    else if (text != nullptr && conversion.downgradesPast(formatted))
        *text = Value::text(plainTextOf(*text, conversion.from));
    else
        convertComponent(text, conversion);
}

} // namespace terrane
