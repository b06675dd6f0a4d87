#include "world/documents.hpp"
#include "base/text.hpp"
#include "generate/plugin_abi.hpp"
#include "system/conventions.hpp"
#include "system/file_names.hpp"
#include "world/assets.hpp"

#include <boost/json.hpp>

namespace terrane {
namespace {

namespace json = boost::json;

template <class Type>
std::string storedNameOf(const Type* type)
{
    return std::format("{}/1", type->id);
}

/// Format 1 stored no kind, and gave a strength only to landscape layers.
const LayerKind* kindOfLayer(const json::object& stored)
{
    if (!stored.contains("kind"))
        return stored.contains("strength") ? &landscapeLayers : &voxelLayers;
    const std::string_view kind = stored.at("kind").as_string();
    const auto* const found = std::ranges::find(layerKinds, kind, &LayerKind::id);
    if (found == layerKinds.end())
        throwError(ErrorCode::Unsupported, "it has a layer of the unknown kind {:?}", kind);
    return *found;
}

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

Settings settingsFrom(const json::value& stored)
{
    Settings settings;
    for (const auto& [key, value] : stored.as_object())
        settings[std::string(key)] = settingFrom(value);
    return settings;
}

json::value assetToJson(const Asset& asset)
{
    return {{"digest", asset.digest}, {"name", asset.name}, {"bytes", asset.bytes}};
}

Asset assetFrom(const json::value& stored)
{
    Asset asset{std::string(stored.at("digest").as_string()), std::string(stored.at("name").as_string()),
                stored.at("bytes").to_number<std::int64_t>()};
    // The digest and the name become parts of a path.
    if (!isAssetDigest(asset.digest) || asset.name.contains('/') || asset.name.empty() || asset.name == "." ||
        asset.name == "..")
        throwError(ErrorCode::Damaged, "an asset has an impossible name");
    if (conventions().forbidsNames) // There, such a name could lead out of the folder.
        asset.name = portableName(asset.name);
    return asset;
}

void addAssets(json::object& owner, const Assets& assets)
{
    for (const auto& [key, asset] : assets)
        owner.emplace("assets", json::object()).first->value().as_object()[key] = assetToJson(asset);
}

Assets assetsOf(const json::value& owner)
{
    Assets assets;
    if (const json::value* stored = owner.as_object().if_contains("assets"))
        for (const auto& [key, value] : stored->as_object())
            assets[std::string(key)] = assetFrom(value);
    return assets;
}

/// A setting that is not stored has its default, or for a stroke stays missing.
void readSettings(const json::object& stored, const SettingSpecs& specs, Settings& settings)
{
    for (const SettingSpec& spec : specs)
        if (const json::value* value = stored.if_contains(spec.key))
            settings[spec.key] = valueOrThrow(spec.parse(toText(settingFrom(*value))));
}

json::object layerToJson(const Layer& layer)
{
    json::object object = toPlainJson(layer.settings);
    object.insert({{"id", layer.id}, {"name", layer.name}, {"visible", layer.visible}, {"kind", layer.kind->id}});
    addAssets(object, layer.assets);
    return object;
}

Layer layerFrom(const json::value& stored, LayerId id, bool visible)
{
    Layer layer{id, std::string(stored.at("name").as_string()), visible, kindOfLayer(stored.as_object())};
    readSettings(stored.as_object(), layer.kind->settings(), layer.settings);
    layer.assets = assetsOf(stored);
    return layer;
}

json::object drawnToJson(const LandStroke& stroke)
{
    const LandBrush& brush = stroke.brush;
    json::array path;
    for (const auto& [from, to] : stroke.path)
        path.push_back(json::array{from.x, from.y, to.x, to.y});
    json::object object{{"kind", storedNameOf(&brush.type())},
                        {"radius", brush.radius},
                        {"strength", brush.strength},
                        {"falloff", brush.falloff},
                        {"roughness", brush.roughness},
                        {"amount", brush.amount},
                        {"path", std::move(path)}};
    if (!stroke.paint.empty())
        object["paint"] = stroke.paint;
    if (!stroke.heightGrid.empty())
        object["patch"] = json::value_from(stroke.heightGrid);
    return object;
}

json::object drawnToJson(const Course& course)
{
    json::array points;
    for (const glm::ivec2 point : course.points)
        points.push_back(json::array{point.x, point.y});
    return {{"kind", storedNameOf(course.kind)}, {"points", std::move(points)}};
}

LandStroke strokeFrom(const json::value& root, const BrushType& type)
{
    const auto percent = [&](std::string_view key) { return root.at(key).to_number<std::uint8_t>(); };
    LandStroke stroke{{type.number, percent("strength"), percent("falloff"), percent("roughness"),
                       root.at("radius").to_number<float>(), root.at("amount").to_number<float>()},
                      {}};
    for (const auto& [fromX, fromZ, toX, toZ] : json::value_to<std::vector<std::array<int, 4>>>(root.at("path")))
        stroke.path.push_back({{fromX, fromZ}, {toX, toZ}});
    if (const json::value* paint = root.as_object().if_contains("paint"))
        stroke.paint = paint->as_string();
    if (const json::value* patch = root.as_object().if_contains("patch"))
        stroke.heightGrid = json::value_to<std::vector<std::int16_t>>(*patch);
    stroke.options.values = defaultsOf(type.settings());
    return stroke;
}

Feature drawnFrom(const json::value& root)
{
    const std::string_view kind = root.at("kind").as_string();
    if (const auto* const type = std::ranges::find(brushTypes, kind, storedNameOf<BrushType>); type != brushTypes.end())
        return strokeFrom(root, **type);
    const auto* const courseKind = std::ranges::find(courseKinds, kind, storedNameOf<CourseKind>);
    if (courseKind == courseKinds.end())
        throwError(ErrorCode::Unsupported, "it has a landscape stroke of the unknown kind {:?}", kind);
    Course course = newCourse(**courseKind);
    for (const auto& [x, z] : json::value_to<std::vector<std::array<int, 2>>>(root.at("points")))
        course.points.emplace_back(x, z);
    return course;
}

} // namespace

json::object toPlainJson(Settings settings)
{
    for (SettingValue& value : settings | std::views::values)
        if (const double* number = std::get_if<double>(&value); number != nullptr && *number == std::trunc(*number))
            value = static_cast<std::int64_t>(*number);
    return toJson(settings).as_object();
}

json::value toJson(const Settings& settings)
{
    json::object object;
    for (const auto& [key, value] : settings)
        object[key] = std::visit([](const auto& held) { return json::value(held); }, value);
    return object;
}

std::string toDocument(const Recipe& recipe)
{
    json::object object{{"generator", recipe.generator}, {"version", recipe.version},
                        {"seed", recipe.seed},           {"settings", toJson(recipe.settings)},
                        {"min_y", recipe.height.min},    {"max_y", recipe.height.max}};
    addAssets(object, recipe.assets);
    json::object others;
    for (const auto& [id, saved] : recipe.others) {
        json::object& other = others[id].emplace_object();
        other["settings"] = toJson(saved.settings);
        addAssets(other, saved.assets);
    }
    if (!others.empty())
        object["others"] = std::move(others);
    return json::serialize(object);
}

std::string toDocument(const FileLinks& links)
{
    json::object object;
    for (const auto& [path, link] : links)
        object[path] = {{"original", link.original.string()},
                        {"relative", portablePath(link.relative)},
                        {"world", link.world.string()},
                        {"seen", link.seen},
                        {"stamp", link.stamp},
                        {"fallback", link.fallback.transform(assetToJson).value_or(nullptr)}};
    return json::serialize(object);
}

std::string toDocument(const Layers& layers)
{
    json::array array;
    for (const Layer& layer : layers)
        array.push_back(layerToJson(layer));
    return json::serialize(array);
}

std::string toPreset(const Layer& layer)
{
    json::object object = layerToJson(layer);
    object.erase("id");
    object.erase("visible");
    return json::serialize(object);
}

std::string toDocument(const Feature& feature)
{
    json::object object = std::visit([](const auto& drawn) { return drawnToJson(drawn); }, feature);
    const Options& options = optionsOf(feature);
    if (!options.values.empty())
        object["settings"] = toJson(options.values);
    addAssets(object, options.assets);
    return json::serialize(object);
}

std::string toDocument(const Piece& piece)
{
    const auto& [low, high] = piece.box;
    json::object object{{"id", ChunkOwner(piece.id).key()},
                        {"layer", piece.layer},
                        {"box", {low.x, low.y, low.z, high.x, high.y, high.z}},
                        {"ground", piece.ground}};
    if (piece.pad)
        object["pad"] = *piece.pad;
    return json::serialize(object);
}

std::string featureDocumentsOf(LayerId layer)
{
    return std::format("{}{}/", featureDocuments, layer);
}

std::string featureDocument(FeatureId stroke)
{
    return std::format("{}{:06}", featureDocumentsOf(stroke.layer), stroke.number);
}

FeatureId featureIdOf(std::string_view document)
{
    auto parts = split(document, '/');
    parts.resize(3);
    return {parseNumber<LayerId>(parts[1]).value_or(0), parseNumber<int>(parts[2]).value_or(0)};
}

std::string pieceDocument(PieceId piece)
{
    return std::format("{}{}", pieceDocuments, std::to_underlying(piece));
}

Recipe parseRecipe(std::string_view document)
{
    const json::value root = parse(document);
    Recipe recipe{std::string(root.at("generator").as_string()),
                  root.at("version").to_number<std::uint32_t>(),
                  root.at("seed").as_int64(),
                  {},
                  {root.at("min_y").to_number<int>(), root.at("max_y").to_number<int>()}};
    valueOrThrow(recipe.height.validate());
    if (!isPluginId(recipe.generator)) // The id becomes part of a cache path.
        throwError(ErrorCode::Damaged, "{:?} is no generator's id", recipe.generator);
    recipe.settings = settingsFrom(root.at("settings"));
    recipe.assets = assetsOf(root);
    if (const json::value* others = root.as_object().if_contains("others"))
        for (const auto& [id, saved] : others->as_object())
            recipe.others[std::string(id)] = {settingsFrom(saved.at("settings")), assetsOf(saved)};
    return recipe;
}

FileLinks parseLinks(std::string_view document)
{
    const json::value root = parse(document);
    FileLinks links;
    for (const auto& [path, stored] : root.as_object()) {
        const auto text = [&](std::string_view key) { return std::string(stored.at(key).as_string()); };
        const json::value& fallback = stored.at("fallback");
        links[std::string(path)] = {text("original"),
                                    text("relative"),
                                    text("world"),
                                    text("seen"),
                                    stored.at("stamp").to_number<std::uint64_t>(),
                                    fallback.is_null() ? std::nullopt : std::optional(assetFrom(fallback))};
    }
    return links;
}

Layers parseLayers(std::string_view document)
{
    const json::value root = parse(document);
    Layers layers;
    for (const json::value& stored : root.as_array()) {
        layers.push_back(layerFrom(stored, stored.at("id").as_int64(), stored.at("visible").as_bool()));
        if (layers.back().id < 1)
            throwError(ErrorCode::Damaged, "a layer's id is out of range");
        valueOrThrow(requireFilled(layers.back().kind->settings(), layers.back().settings));
    }
    if (std::ranges::none_of(layers, &Layer::storesChunks))
        throwError(ErrorCode::Damaged, "it has no voxel layer");
    return layers;
}

Layer parsePreset(std::string_view document)
{
    return layerFrom(parse(document), 0, true);
}

Feature parseFeature(std::string_view document)
{
    const json::value root = parse(document);
    Feature feature = drawnFrom(root);
    Options& options = optionsOf(feature);
    if (const json::value* settings = root.as_object().if_contains("settings"))
        readSettings(settings->as_object(), optionSpecsOf(feature), options.values);
    options.assets = assetsOf(root);
    valueOrThrow(validate(feature));
    return feature;
}

std::vector<Asset> assetsInDocument(std::string_view document)
{
    const json::value root = parse(document);
    std::vector<Asset> assets;
    for (const json::value& owner : root.is_array() ? std::span(root.get_array()) : std::span(&root, 1))
        assets.append_range(assetsOf(owner) | std::views::values);
    return assets;
}

Piece parsePiece(std::string_view document)
{
    const json::value root = parse(document);
    const auto box = json::value_to<std::array<int, 6>>(root.at("box"));
    Piece piece{ChunkOwner::fromKey(root.at("id").as_int64()).piece().value_or(PieceId()),
                root.at("layer").as_int64(),
                {{box[0], box[1], box[2]}, {box[3], box[4], box[5]}},
                root.at("ground").to_number<std::int16_t>()};
    if (const json::value* pad = root.as_object().if_contains("pad"))
        piece.pad = pad->to_number<std::int16_t>();
    if (piece.id == PieceId() || piece.box.empty() ||
        !HeightRange{HeightRange::lowest, HeightRange::highest}.bounds().contains(piece.box))
        throwError(ErrorCode::Damaged, "its id or its box is impossible");
    return piece;
}

} // namespace terrane
