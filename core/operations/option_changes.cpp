#include "operations/option_changes.hpp"

#include "base/text.hpp"
#include "formats/images/elevation.hpp"
#include "import/library.hpp"
#include "import/model.hpp"

namespace terrane {
namespace {

namespace fs = std::filesystem;

std::string placeholderOf(const SettingSpec& spec)
{
    switch (spec.type) {
    case SettingType::Toggle: return "true|false";
    case SettingType::Choice: return joined(spec.choices, "|");
    case SettingType::Mix: return "MIX";
    case SettingType::Mask: return "MASK";
    case SettingType::Biome: return "ID";
    case SettingType::Objects: return "FILE[:WEIGHT]";
    case SettingType::Image: return "FILE";
    case SettingType::Level: return "Y";
    case SettingType::Range: return "Y0,Y1";
    default: return spec.maximum == 100 ? "PERCENT" : "N";
    }
}

/// Copies the files that settings name into a world.
class FileTaker {
public:
    FileTaker(const Assets& held, const EditContext& context)
        : held_(held), context_(context), folder_(context.world.folder())
    {
    }

    /// Returns the setting's text as it is to be stored. Unless `isChanged`, it only keeps the files that it has.
    std::string take(const SettingSpec& spec, const std::string& text, bool isChanged)
    {
        looksOnDisk_ = isChanged;
        const IsOwnBlock isOwn = isChanged ? blocksDeclaredIn(context_.generator.looks()) : anyBlock;
        if (text.empty())
            return text;
        switch (spec.type) {
        case SettingType::Mix: valueOrThrow(Mix::parse(text, isOwn)); break;
        case SettingType::Biome: return isChanged ? biomeNamed(context_.generator.biomes(), text).id : text;
        case SettingType::Image: return takeImage(text, fs::path(text).filename().string());
        case SettingType::Objects: return takeObjects(text);
        case SettingType::Mask: {
            const MaskExpression mask(
                text, [this](const std::string& name) { return takeImage(name, name), nullptr; }, isOwn);
            if (isChanged)
                mask.checkBiomes(context_.generator.biomes());
            break;
        }
        default: break;
        }
        return text;
    }

    Assets taken() && { return std::move(taken_); }

private:
    /// Returns false if the file is to be read from disk.
    bool keepsHeld(const std::string& name, std::string_view what)
    {
        if (std::error_code error; looksOnDisk_ && fs::exists(context_.findFile(name), error))
            return false;
        const auto found = held_.find(name);
        if (found == held_.end())
            throwError(ErrorCode::NotFound, "there is no {} {:?}", what, name);
        taken_.insert(*found);
        return true;
    }

    /// Files from different folders may have one name.
    std::string add(std::string name, const Asset& asset)
    {
        const auto isOther = [&](const Assets& assets) { return assets.contains(name) && assets.at(name) != asset; };
        for (const std::string plain = name; isOther(taken_);)
            name = std::format("{} ({})", plain, ++renamed_);
        taken_.emplace(name, asset);
        return name;
    }

    std::string takeImage(const std::string& path, const std::string& name)
    {
        if (keepsHeld(path, "image"))
            return path;
        const fs::path file = context_.findFile(path);
        if (!Elevation::resemblesFile(file))
            throwError(ErrorCode::Unsupported, "{} is no picture or heightmap; those are {}", path,
                       joined(split(Elevation::patterns, '|')));
        const Asset asset = assetOf(file);
        folder_.keep(asset, file);
        context_.world.assetFiles().open(asset)->image.get();
        return add(name, asset);
    }

    std::string takeObject(const fs::path& file)
    {
        const Model model = valueOrThrow(Model::read(file, {.stop = context_.job.stop}));
        if (const auto object = attempt([&] { return model.clip ? objectOf(*model.clip) : Object({}, {}); }); !object)
            throwError(object.error().code, "{} cannot be an object: {}", file.string(), object.error().message);
        for (const std::string& warning : model.warnings)
            if (context_.warn)
                context_.warn(std::format("{}: {}", file.string(), warning));
        const std::vector<std::byte> bytes = model.clip->encode();
        return add(file.filename().string(),
                   folder_.keep("object", {reinterpret_cast<const char*>(bytes.data()), bytes.size()}));
    }

    /// The files of a folder share its weight.
    std::string takeObjects(const std::string& text)
    {
        const std::vector<ObjectEntry> typed = ObjectEntry::parseList(text);
        std::vector<bool> isHeld;
        isHeld.reserve(typed.size());
        for (const ObjectEntry& entry : typed)
            isHeld.push_back(keepsHeld(entry.name, "file, folder or object in the library called"));
        std::vector<ObjectEntry> entries;
        for (const auto& [entry, wasHeld] : std::views::zip(typed, isHeld)) {
            const fs::path found = context_.findFile(entry.name);
            const std::vector<fs::path> files =
                !wasHeld && fs::is_directory(found) ? modelsIn(found, false) : std::vector{found};
            if (files.empty())
                throwError(ErrorCode::NotFound, "the folder {} holds none of {}", entry.name,
                           joined(Model::extensions()));
            if (entries.size() + files.size() > ObjectSet::maxSize)
                throwError(ErrorCode::TooLarge, "a layer or a path may have {} objects", ObjectSet::maxSize);
            for (const fs::path& file : files)
                entries.push_back(
                    {wasHeld ? entry.name : takeObject(file), entry.weight / static_cast<double>(files.size())});
        }
        return ObjectEntry::textOf(entries);
    }

    const Assets& held_;
    const EditContext& context_;
    AssetFolder folder_;
    Assets taken_;
    bool looksOnDisk_ = false;
    int renamed_ = 1;
};

} // namespace

Parameter parameterOf(const SettingSpec& spec, Parameter::Presence presence)
{
    Parameter parameter{spec.key,  Parameter::Type::Text, presence,    placeholderOf(spec),
                        spec.help, spec.minimum,          spec.maximum};
    if (spec.type == SettingType::Integer || spec.type == SettingType::Number) {
        parameter.type = spec.type == SettingType::Integer ? Parameter::Type::Integer : Parameter::Type::Number;
        parameter.help += std::format("; from {} to {}", spec.minimum, spec.maximum);
    } else if (spec.type == SettingType::Objects) {
        parameter.type = Parameter::Type::Objects;
        parameter.help += "; repeatable";
    }
    if (presence == Parameter::Presence::Optional)
        parameter.defaultText = toText(spec.initial);
    return parameter;
}

void addParameters(std::vector<Parameter>& parameters, const SettingSpecs& specs)
{
    for (const SettingSpec& spec : specs)
        if (!std::ranges::contains(parameters, spec.key, &Parameter::name))
            parameters.push_back({spec.key,
                                  spec.type == SettingType::Objects ? Parameter::Type::Objects : Parameter::Type::Text,
                                  Parameter::Presence::Optional, placeholderOf(spec), spec.help});
}

Settings settingsIn(const OperationArguments& given)
{
    auto settings = given.valueOr<Settings>("settings");
    given.forEach([&]<class Value>(const std::string& name, const Value& value) {
        constexpr std::array<std::string_view, 6> others{"name", "kind", "landscape", "id", "layer", "downhill"};
        if (std::ranges::contains(others, name))
            return;
        if constexpr (std::is_same_v<Value, int>)
            settings[name] = std::int64_t{value};
        else if constexpr (std::is_same_v<Value, bool> || std::is_same_v<Value, double> ||
                           std::is_same_v<Value, std::string>)
            settings[name] = value;
    });
    return settings;
}

void changeOptions(Options& options, const SettingSpecs& specs, const Settings& changes, const EditContext& context,
                   std::string_view subject)
{
    for (const auto& [key, value] : changes) {
        const auto spec = std::ranges::find(specs, key, &SettingSpec::key);
        if (spec == specs.end())
            throwError(ErrorCode::Invalid, "{} has no setting {}; it has {}", subject, key,
                       specs.empty() ? "none" : joined(specs | std::views::transform(&SettingSpec::key)));
        options.values[key] = valueOrThrow(spec->parse(toText(value)));
    }
    valueOrThrow(requireFilled(specs, options.values));
    // A mask keeps its images' names as typed, so it must have the first choice of names.
    FileTaker taker(options.assets, context);
    for (const bool isMask : {true, false})
        for (const SettingSpec& spec : specs)
            if (spec.type >= SettingType::Mix && (spec.type == SettingType::Mask) == isMask)
                options.values[spec.key] =
                    taker.take(spec, std::string(options.text(spec.key)), changes.contains(spec.key));
    options.assets = std::move(taker).taken();
}

} // namespace terrane
