#include "base/text.hpp"
#include "commands/command.hpp"
#include "commands/layer_report.hpp"
#include "commands/values.hpp"
#include "edit/anchors.hpp"
#include "edit/layers.hpp"

namespace terrane {

Runner defineLayer(Arguments arguments)
{
    const auto folder = arguments.world();
    arguments.subcommand("list", "List the layers, from the bottom up");

    struct Subcommand {
        Arguments arguments;
        Arguments::Parsed<std::string> name;
        std::function<Result<Change>(const EditContext&, const std::string& name)> run{};
        bool readsLand = false;
    };
    std::vector<Subcommand> subcommands;
    const auto define = [&](const char* command, const char* help) -> Subcommand& {
        Arguments defined = arguments.subcommand(command, help);
        return subcommands.emplace_back(defined, defined.required("NAME", "", "The layer's name"));
    };

    Subcommand& add = define("add", "Add a layer on top of the others of its kind");
    add.run = [landscape = add.arguments.flag("--landscape", "For landscape strokes, instead of blocks")](
                  const EditContext& editing, const std::string& name) {
        return addLayer(editing.world, name, *landscape ? Layer::Kind::Landscape : Layer::Kind::Voxels);
    };
    define("hide", "Hide a layer, and keep what is in it").run =
        [](const EditContext& editing, const std::string& name) { return showLayer(editing.world, name, false); };
    define("show", "Show a hidden layer").run = [](const EditContext& editing, const std::string& name) {
        return showLayer(editing.world, name, true);
    };
    Subcommand& rename = define("rename", "Give a layer another name");
    rename.run = [newName = rename.arguments.required("NEW_NAME", "", "Its new name")](const EditContext& editing,
                                                                                       const std::string& name) {
        return renameLayer(editing.world, name, *newName);
    };
    Subcommand& move = define("move", "Move a layer up or down");
    move.run = [place = move.arguments.required("--to", "N", "Its place, from 1 at the bottom")](
                   const EditContext& editing, const std::string& name) {
        return moveLayer(editing.world, name, parseInteger("--to", *place, 1, std::numeric_limits<int>::max()) - 1);
    };
    Subcommand& strength = define("strength", "Set how strongly a landscape layer acts");
    strength.run = [percent = strength.arguments.required("--to", "PERCENT", "From 0 to 100")](
                       const EditContext& editing, const std::string& name) {
        return setLayerStrength(editing.world, name, parseInteger("--to", *percent, 0, 100));
    };
    define("merge", "Merge a layer into the one beneath").run = mergeLayerDown;
    define("delete", "Delete a layer and what is in it").run = [](const EditContext& editing, const std::string& name) {
        return deleteLayer(editing.world, name, editing.job);
    };

    const auto defineAnchoring = [&](const char* command, const char* help) -> Subcommand& {
        Arguments defined = arguments.subcommand(command, help);
        return subcommands.emplace_back(
            defined, defined.withDefault("NAME", "", "", "Instead of the top visible voxel layer"), nullptr, true);
    };
    Subcommand& anchor =
        defineAnchoring("anchor", "Make each separate part of a layer follow the ground under its centre");
    anchor.run = [padded = anchor.arguments.flag("--pad", "Also level the ground around each"),
                  box = anchor.arguments.optional(
                      "--box", boxForm, "Instead make one piece of all that is seen in a box, land and air too")](
                     const EditContext& editing, const std::string& name) {
        return *box ? anchorBox(editing, parseBox(**box), {*padded, true}, name) : anchorLayer(editing, name, *padded);
    };
    defineAnchoring("release", "Fix a layer's anchored pieces where they are").run = releaseLayer;

    return [=](Context& context) {
        for (const Subcommand& subcommand : subcommands)
            if (subcommand.arguments.given())
                context.edit(*folder, subcommand.readsLand,
                             [&](const EditContext& editing) { return subcommand.run(editing, *subcommand.name); });
        const LayerReport report(*valueOrThrow(WorldReader::open(*folder, WorldReader::View::Snapshot)));
        context.report({{"layers", report.json}}, joined(report.labels, "\n"));
    };
}

} // namespace terrane
