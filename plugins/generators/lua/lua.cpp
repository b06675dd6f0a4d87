// Presents each Lua script as a library with one generator.

#include "interpreter.hpp"

#include <terrane/generator.hpp>
#include <terrane/loader.h>

#include <mutex>
#include <optional>

namespace lua {
namespace {

using terrane::sdk::detail::reportingExceptions;

/// Lua states cannot be shared, so an instance has as many as there are threads in it at once.
class Instance {
public:
    Instance(const Source& source, const TerraneSetup& setup) : source_(source), setup_(setup)
    {
        idle_.push_back(start(true, nullptr));
    }

    void use(const TerraneTile* waiting, const auto& work) const
    {
        std::unique_lock lock(mutex_);
        std::unique_ptr<Interpreter> interpreter;
        if (!idle_.empty()) {
            interpreter = std::move(idle_.back());
            idle_.pop_back();
        }
        lock.unlock();
        if (!interpreter)
            interpreter = start(false, waiting);
        work(*interpreter); // If this throws, the interpreter is dropped with its half-finished state.
        lock.lock();
        idle_.push_back(std::move(interpreter));
    }

    const TerraneSetup& setup() const { return setup_; }

private:
    std::unique_ptr<Interpreter> start(bool declares, const TerraneTile* waiting) const
    {
        auto interpreter = std::make_unique<Interpreter>(source_);
        interpreter->create(setup_, declares, waiting);
        return interpreter;
    }

    const Source& source_;
    const TerraneSetup& setup_;
    mutable std::mutex mutex_;
    mutable std::vector<std::unique_ptr<Interpreter>> idle_;
};

struct Generator : TerraneGenerator {
    Source source;
    std::optional<TerraneGuideAbility> guide;
};

void* create(const TerraneGenerator* self, const TerraneSetup* setup)
{
    Instance* instance = nullptr;
    reportingExceptions(setup, [&] { instance = new Instance(static_cast<const Generator*>(self)->source, *setup); });
    return instance;
}

void destroy(void* instance)
{
    delete static_cast<Instance*>(instance);
}

void fillTile(const void* instance, const TerraneTileRequest* request, TerraneTile* tile)
{
    reportingExceptions(tile, [&] {
        static_cast<const Instance*>(instance)->use(
            tile, [&](Interpreter& interpreter) { interpreter.fill(*request, *tile); });
    });
}

void findSpawn(const void* instance, TerraneSpawn* spawn)
{
    const Instance& self = *static_cast<const Instance*>(instance);
    reportingExceptions(&self.setup(),
                        [&] { self.use(nullptr, [&](Interpreter& interpreter) { *spawn = interpreter.spawn(); }); });
}

const void* ability(const TerraneGenerator* self, const char* id)
{
    if (const auto& guide = static_cast<const Generator*>(self)->guide;
        guide && std::string_view(id) == TERRANE_GUIDE_ABILITY)
        return &*guide;
    static constexpr TerraneSpawnAbility spawn{sizeof(spawn), findSpawn};
    return std::string_view(id) == TERRANE_SPAWN_ABILITY ? &spawn : nullptr;
}

/// The ABI's form of a script's settings, which point into its description.
class SettingTables {
public:
    explicit SettingTables(const ScriptDescription& description)
    {
        for (const ScriptSetting& setting : description.settings)
            tables_.push_back({sizeof(TerraneSetting), setting.type, setting.key.c_str(), setting.label.c_str(),
                               setting.help.c_str(), setting.initial.c_str(), setting.minimum, setting.maximum,
                               setting.choices.c_str(), setting.flags});
        for (const TerraneSetting& table : tables_)
            list_.push_back(&table);
    }
    SettingTables(const SettingTables&) = delete;
    SettingTables& operator=(const SettingTables&) = delete;

    std::uint32_t count() const { return static_cast<std::uint32_t>(list_.size()); }
    const TerraneSetting* const* list() const { return list_.data(); }

private:
    std::vector<TerraneSetting> tables_;
    std::vector<const TerraneSetting*> list_;
};

/// Owns all that its tables point to.
class Library : public TerraneLibrary {
public:
    explicit Library(Source source) : TerraneLibrary{}, description_(Interpreter(source).description())
    {
        generator_ = {
            {sizeof(TerraneGenerator), settings_.count(), settings_.list(), create, destroy, fillTile, ability},
            std::move(source),
            {}};
        if (description_.guideReach >= 0)
            generator_.guide = {sizeof(TerraneGuideAbility), static_cast<std::uint32_t>(description_.guideReach)};
        plugin_ = {sizeof(plugin_),
                   description_.version,
                   TERRANE_GENERATOR_KIND,
                   description_.id.c_str(),
                   description_.name.c_str(),
                   description_.text.c_str(),
                   static_cast<TerraneGenerator*>(&generator_)};
        static_cast<TerraneLibrary&>(*this) = {sizeof(TerraneLibrary), TERRANE_ABI_VERSION, 1, &pluginList_};
    }
    Library(const Library&) = delete;
    Library& operator=(const Library&) = delete;

private:
    ScriptDescription description_;
    SettingTables settings_{description_};
    Generator generator_{};
    TerranePlugin plugin_{};
    const TerranePlugin* pluginList_ = &plugin_;
};

Source sourceOf(const TerraneScript* script)
{
    const auto given = terrane::sdk::copyTable<TerraneScript>(script);
    Source source{given.name, {given.bytes, given.length}};
    for (const TerraneModule& module : std::span(given.modules, given.module_count))
        source.modules[module.path].assign(module.bytes, module.length);
    return source;
}

const TerraneLibrary* load(const TerraneScript* script)
{
    const Library* library = nullptr;
    reportingExceptions(script, [&] { library = new Library(sourceOf(script)); });
    return library;
}

void edit(const TerraneScript* script, TerraneEditor* editor)
{
    reportingExceptions(script, [&] {
        Interpreter interpreter(sourceOf(script), Interpreter::Purpose::Editing);
        const SettingTables settings(interpreter.description());
        const TerraneSetup* setup =
            editor->start(editor, interpreter.description().text.c_str(), settings.count(), settings.list());
        if (setup == nullptr)
            throw std::runtime_error(editor->problem(editor));
        interpreter.edit(*setup, *editor);
    });
}

void unload(const TerraneLibrary* library)
{
    delete static_cast<const Library*>(library);
}

} // namespace
} // namespace lua

const TerraneLibrary* terrane_plugin_entry(const TerraneHost* host)
{
    static constexpr TerraneLoader loader{sizeof(loader), ".lua", lua::load, lua::unload, lua::edit};
    static constexpr TerranePlugin plugin{
        sizeof(plugin), 1, TERRANE_LOADER_KIND, "lua", "Lua", "Makes a generator of each Lua script.", &loader};
    static constexpr const TerranePlugin* plugins = &plugin;
    static constexpr TerraneLibrary library{sizeof(library), TERRANE_ABI_VERSION, 1, &plugins};
    lua::hostNoise = terrane::sdk::copyTable<TerraneNoiseAbility>(host->ability(TERRANE_NOISE_ABILITY));
    return lua::hostNoise.size != 0 ? &library : nullptr;
}
