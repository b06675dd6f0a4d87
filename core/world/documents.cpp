#include "world/documents.hpp"
#include "generate/plugin_abi.hpp"

#include <boost/json.hpp>

namespace terrane {
namespace {

namespace json = boost::json;

json::value parse(std::string_view document)
{
    // A setting may be a path, which need not be UTF-8. Numbers must come back to the last bit.
    json::parse_options options;
    options.allow_invalid_utf8 = true;
    options.numbers = json::number_precision::precise;
    return json::parse(document, {}, options);
}

SettingValue settingFrom(const json::value& value)
{
    if (value.is_bool())
        return value.get_bool();
    if (value.is_int64())
        return value.get_int64();
    if (value.is_double())
        return value.get_double();
    return std::string(value.as_string());
}

} // namespace

json::value toJson(const Settings& settings)
{
    json::object object;
    for (const auto& [key, value] : settings)
        object[key] = std::visit([](const auto& held) { return json::value(held); }, value);
    return object;
}

std::string toDocument(const Recipe& recipe)
{
    return json::serialize(json::object{{"generator", recipe.generator},
                                        {"version", recipe.version},
                                        {"seed", recipe.seed},
                                        {"settings", toJson(recipe.settings)},
                                        {"min_y", recipe.height.min},
                                        {"max_y", recipe.height.max}});
}

std::string toDocument(const Layers& layers)
{
    json::array array;
    for (const Layer& layer : layers)
        array.push_back(json::object{{"id", layer.id}, {"name", layer.name}, {"visible", layer.visible}});
    return json::serialize(array);
}

Recipe parseRecipe(std::string_view document)
{
    const json::value root = parse(document);
    Recipe recipe{std::string(root.at("generator").as_string()),
                  root.at("version").to_number<std::uint32_t>(),
                  root.at("seed").as_int64(),
                  {},
                  {root.at("min_y").to_number<int>(), root.at("max_y").to_number<int>()}};
    orAbort(recipe.height.validate());
    if (!isPluginId(recipe.generator)) // it becomes part of a path in the cache
        abortWith("{:?} is no generator's id", recipe.generator);
    for (const auto& [key, value] : root.at("settings").as_object())
        recipe.settings[std::string(key)] = settingFrom(value);
    return recipe;
}

Layers parseLayers(std::string_view document)
{
    const json::value root = parse(document);
    Layers layers;
    for (const json::value& layer : root.as_array())
        layers.push_back(
            {layer.at("id").as_int64(), std::string(layer.at("name").as_string()), layer.at("visible").as_bool()});
    return layers;
}

} // namespace terrane
