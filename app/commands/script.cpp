#include "script/script.hpp"
#include "base/text.hpp"
#include "commands/command.hpp"
#include "operations/values.hpp"

namespace terrane {

namespace {

std::filesystem::path scriptNamed(const std::string& name, const HostPaths& paths)
{
    std::vector<std::string> names;
    for (const auto& [title, file] : listScripts(paths)) {
        if (lowered(title) == lowered(titleOfScript(name)))
            return file;
        names.push_back(file.stem().string());
    }
    throwError(ErrorCode::NotFound, "there is no file or script {:?}; the scripts are {}", name, joined(names));
}

} // namespace

Runner defineScript(Arguments arguments)
{
    const auto folder = arguments.world();
    const auto name =
        arguments.required("FILE", "", "A Lua file, or the name of a script in the editor's Scripts menu");
    const auto words =
        arguments.repeated("ARG", "", "KEY=VALUE for one of its settings, or any other word for it to read");
    const auto box = arguments.optional("--box", Box::form, "The selection that it is given");
    return [=](Context& context) {
        ScriptRequest request{*name, *words, box->transform(parseBox)};
        if (std::error_code error; !is_regular_file(request.file, error) && !request.file.has_parent_path())
            request.file = scriptNamed(*name, context.paths);
        const Change change = context.edit(*folder, true, [&](const EditContext& editing) {
            return runScript(editing, context.host().plugins(), request);
        });
        const std::string written = change.voxels > 0 ? std::format(", which wrote {} voxels", change.voxels) : "";
        context.report({{"changed", change.voxels}, {"undo_steps", change.state.history.undoSteps}},
                       change.isNewStep ? "Made one undo step" + written : "The script changed nothing");
    };
}

} // namespace terrane
