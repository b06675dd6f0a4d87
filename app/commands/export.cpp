#include "export/export.hpp"

#include "base/profiler.hpp"
#include "base/text.hpp"
#include "commands/command.hpp"
#include "operations/values.hpp"
#include "system/files.hpp"
#include "system/interruption.hpp"

namespace terrane {

namespace {

Error withExportAdvice(Error error)
{
    if (error.code == ErrorCode::AlreadyExists)
        error.message += ", and is replaced only with --force";
    else if (error.code == ErrorCode::OutOfRange)
        error.message += ", or give --clip";
    return error;
}

} // namespace

Runner defineExport(Arguments arguments)
{
    const auto folder = arguments.world();
    const auto target =
        arguments.required("FILE", "", "The file to write, or the folder of a Minecraft save or a Luanti world");
    const auto boxText =
        arguments.optional("--box", Box::form, "Instead of the export area, or the generator's bounds");
    const auto format =
        arguments.optional("--format", joined(exportFormats() | std::views::transform(&ExportFormat::id), "|"),
                           "Instead of the one that the extension tells");
    const auto replaces = arguments.flag("--force", "Replace an earlier file or save");
    const auto clips = arguments.flag("--clip", "Leave out what lies beyond Minecraft's height or Luanti's reach");
    const auto outsideText = arguments.optional("--outside", "vanilla|ocean|void",
                                                "What Minecraft generates beyond the export; otherwise vanilla");
    const auto releaseText = arguments.optional(
        "--release", "R",
        std::format("From {} to {}; otherwise the land's own, or the oldest from 1.21 on that has the contents",
                    Release::exportable().front().name, Release::exportable().back().name));
    const auto modeText = arguments.optional("--game-mode", joined(ExportRequest::gameModeNames, "|"),
                                             "Of a save; a new one is otherwise creative");
    const auto name = arguments.optional("--name", "TEXT", "What the game calls it, instead of its file's name");
    const auto border = arguments.flag("--border", "Put Minecraft's world border around the export");
    const auto nodes = arguments.optional("--nodes", "FILE", "Rules that map blocks to the nodes of a Luanti game");
    const auto shardText =
        arguments.withDefault("--shard", "I/N", "1/1", "Do only the Ith of N parts, counting from 1");
    return [=](Context& context) {
        const Result<const ExportFormat*> chosen = exportFormatFor(format->value_or(""), *target);
        if (!chosen)
            throwError(ErrorCode::Malformed, "{} with --format", chosen.error().message);
        ExportRequest request{*target,   *chosen, boxText->transform(parseBox),
                              *replaces, *clips,  parseShard(*shardText)};
        request.hasBorder = *border;
        request.name = name->value_or("");
        request.nodeRules = nodes->transform(readNodeRules).value_or("");
        if (const std::optional<std::string>& text = *outsideText)
            request.outside =
                static_cast<ExportRequest::Outside>(parseChoice("--outside", *text, ExportRequest::outsideNames));
        if (const std::optional<std::string>& text = *modeText)
            request.gameMode =
                static_cast<ExportRequest::GameMode>(parseChoice("--game-mode", *text, ExportRequest::gameModeNames));
        if (const std::optional<std::string>& text = *releaseText) {
            const Result<Release> named = Release::named(*text);
            if (!named || !request.format->hasRelease)
                throwError(ErrorCode::Malformed, "{}",
                           named ? std::format("the format {} has no release of Minecraft", request.format->id)
                                 : named.error().message);
            request.release = *named;
        }
        const ReadWorld world = context.read(*folder);
        const auto start = Clock::now();
        world.generator->sendWarningsTo({}); // The export reports its own warnings.
        const auto [box, warnings, shardsLeft, release] = [&] {
            const Interruption interruption;
            return valueOrThrow(exportWorld(*world.generator, *world.reader, request,
                                            {context.executor, Context::progress("Exporting"), interruption.token()})
                                    .transform_error(withExportAdvice));
        }();
        const double seconds = std::chrono::duration<double>(Clock::now() - start).count();
        for (const std::string& warning : warnings)
            context.warn(warning);
        context.report({{"format", request.format->id},
                        {"box", {box.min.x, box.min.y, box.min.z, box.max.x, box.max.y, box.max.z}},
                        {"warnings", boost::json::array(warnings.begin(), warnings.end())},
                        {"release", release ? boost::json::value(release->name) : nullptr},
                        {"shards_to_come", shardsLeft},
                        {"seconds", seconds},
                        {"peak_rss_mib", peakResidentBytes() >> 20}},
                       std::format("Wrote {}{} in {:.1f} s: {},{},{} to {},{},{}{}", *target,
                                   release ? std::format(" for Minecraft {}", release->name) : "", seconds, box.min.x,
                                   box.min.y, box.min.z, box.max.x, box.max.y, box.max.z,
                                   shardsLeft > 0 ? std::format("; shards to come: {}", shardsLeft) : ""));
    };
}

} // namespace terrane
