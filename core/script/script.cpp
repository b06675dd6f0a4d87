#include "script/script.hpp"

#include "script/script_editor.hpp"

#include <boost/locale/encoding_utf.hpp>

namespace terrane {
namespace {

namespace fs = std::filesystem;

/// The host's side of the talk with one script.
class ScriptProcess {
public:
    ScriptProcess(const Plugins& plugins, ScriptMessage message, JobControl job)
        : helper_(plugins.paths.helper, plugins.limits), job_(std::move(job))
    {
        const std::size_t bytes = message.file->size();
        send([request = Request(std::move(message))](WireWriter& out) { out(request); }, bytes);
    }

    const ScriptQuestion& question() const { return question_; }
    const SettingsQuestion& firstQuestion() const
    {
        WireReader::require(std::holds_alternative<SettingsQuestion>(question_));
        return std::get<SettingsQuestion>(question_);
    }
    /// Each of these waits for the next question, and throws if the script fails instead.
    void answer(const auto& value)
    {
        send([&](WireWriter& out) { out(std::optional<Error>(), value); });
    }
    void refuse(const Error& error)
    {
        send([&](WireWriter& out) { out(std::optional(error)); });
    }

private:
    void send(std::function<void(WireWriter&)> write, std::size_t extraBytes = 0)
    {
        job_.report(done_);
        const auto follow = [this](double done) {
            done_ = done;
            if (job_.progress)
                job_.progress(done);
        };
        if (const auto crash = helper_.call(
                {{}, std::move(write), [this](WireReader& in) { in(question_); }, job_.stop, extraBytes, follow}))
            throw Exception(crash->cause);
        done_ = helper_.done();
    }

    Helper helper_;
    JobControl job_;
    ScriptQuestion question_;
    double done_ = 0;
};

/// Other bytes would be stored in signs and names.
void requireUtf8(std::string_view name, const std::string& source)
{
    const std::string valid = boost::locale::conv::utf_to_utf<char>(source);
    if (const auto wrong = std::ranges::mismatch(source, valid).in1; wrong != source.end())
        throwError(ErrorCode::Invalid, "{}:{}: it is not UTF-8 text; save it as UTF-8", name,
                   1 + std::count(source.begin(), wrong, '\n'));
}

std::shared_ptr<const PluginFile> readScript(const Plugins& plugins, const fs::path& file)
{
    const auto loader = plugins.loaders.find(extensionOf(file));
    if (std::error_code error; !exists(file, error))
        throwError(ErrorCode::NotFound, "there is no such file");
    if (loader == plugins.loaders.end() || !loader->second)
        throwError(ErrorCode::Unsupported, "a script's name ends in .lua");
    const auto script = valueOrThrow(PluginFile::read(file, loader->second));
    if (loader->first == ".lua")
        requireUtf8(script->name, script->bytes);
    for (const auto& [name, source] : script->modules.sources)
        requireUtf8(name, source);
    return script;
}

/// Sorts the arguments into the values of settings and the rest, and notes the files that they choose.
SettingsQuestion::Answer valuesFor(const SettingSpecs& specs, std::span<const std::string> arguments,
                                   std::set<std::string>& chosenFiles)
{
    SettingsQuestion::Answer answer;
    Settings values = defaultsOf(specs);
    for (const std::string& argument : arguments) {
        const std::size_t equals = argument.find('=');
        const std::string key = lowered(trimmed(std::string_view(argument).substr(0, equals)));
        const auto spec = std::ranges::find(specs, key, &SettingSpec::key);
        if (equals == std::string::npos && spec != specs.end())
            throwError(ErrorCode::Invalid, "{0} is one of its settings; write {0}=VALUE", key);
        if (equals == std::string::npos || specs.empty() || !isPluginId(key))
            answer.arguments.push_back(argument);
        else if (spec == specs.end())
            throwError(ErrorCode::Invalid, "it has no setting {}; it has {}", key,
                       joined(specs | std::views::transform(&SettingSpec::key)));
        else
            values[key] = valueOrThrow(spec->parse(argument.substr(equals + 1)));
    }
    for (const SettingSpec& spec : specs) {
        answer.values.push_back(toText(values.at(spec.key)));
        // A file that the script names as its own default was not chosen by the user.
        if (spec.type == SettingType::File && values.at(spec.key) != spec.initial)
            chosenFiles.insert(answer.values.back());
    }
    return answer;
}

/// Returns the script's warnings.
std::vector<std::string> answerUntilEnd(ScriptProcess& script, ScriptEditor& editor)
{
    for (;;) {
        const ScriptQuestion question = script.question();
        if (const auto* end = std::get_if<ScriptEnd>(&question))
            return end->warnings;
        std::visit(
            [&]<class Question>(const Question& asked) {
                if constexpr (requires { editor.answer(asked); }) {
                    const auto answer = attempt([&] { return editor.answer(asked); });
                    if (answer)
                        return script.answer(*answer);
                    // The script adds its line to the error. It may catch it too, but half of a change cannot stay.
                    script.refuse(answer.error());
                    if (!std::is_same_v<Question, BlockQuestion>)
                        throw Exception(answer.error());
                } else {
                    WireReader::require(false);
                }
            },
            question);
    }
}

Error withScriptNamed(const fs::path& file, const Error& error)
{
    const ErrorCode code = error.code == ErrorCode::Cancelled ? error.code : ErrorCode::PluginFailed;
    return {code, std::format("the script {} failed: {}", file.filename().string(), error.message)};
}

} // namespace

std::string titleOfScript(const fs::path& file)
{
    std::string title = file.stem().string();
    for (bool startsWord = true; char& letter : title) {
        const bool isSpace = letter == '_' || letter == ' ';
        if (std::exchange(startsWord, isSpace))
            letter = std::toupper(letter, std::locale::classic());
        if (isSpace)
            letter = ' ';
    }
    return title;
}

std::map<std::string, fs::path> listScripts(const HostPaths& paths)
{
    std::map<std::string, fs::path> scripts;
    for (const fs::path& folder : paths.scripts)
        for (const fs::path& file : listFolder(folder).value_or(std::set<fs::path>()))
            if (!isHidden(file) && extensionOf(file) == ".lua")
                scripts.emplace(titleOfScript(file), file);
    return scripts;
}

Result<ScriptDescription> describeScript(const Plugins& plugins, const fs::path& file, const std::stop_token& stop)
{
    return attempt([&] {
               const ScriptProcess script(plugins, {readScript(plugins, file)}, {.stop = stop});
               return ScriptDescription{script.firstQuestion().description, script.firstQuestion().settings};
           })
        .transform_error(std::bind_front(withScriptNamed, file));
}

Result<Change> runScript(const EditContext& context, const Plugins& plugins, const ScriptRequest& request)
{
    std::int64_t voxels = 0;
    const auto run = [&] {
        const auto file = readScript(plugins, request.file);
        const Recipe& recipe = context.world.state().recipe;
        ScriptProcess script(
            plugins,
            {file, recipe.seed, recipe.height, request.selection, {std::from_range, context.generator.biomes()}},
            context.job);
        std::set<std::string> chosenFiles;
        SettingsQuestion::Answer values = valuesFor(script.firstQuestion().settings, request.arguments, chosenFiles);
        values.layers = namesOfLayers(context.world.state().layers);
        ScriptEditor editor(context, plugins.paths, file->folder, std::move(chosenFiles));
        script.answer(values);
        for (const std::string& warning : answerUntilEnd(script, editor))
            if (context.warn)
                context.warn(warning);
        context.job.report(1);
        voxels = editor.voxels();
    };
    Result<Change> change = context.world.performAll(titleOfScript(request.file), run);
    if (!change)
        return std::unexpected(withScriptNamed(request.file, change.error()));
    change->voxels = voxels;
    return change;
}

} // namespace terrane
