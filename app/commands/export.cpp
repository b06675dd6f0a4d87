#include "export/export.hpp"

#include "base/interruption.hpp"
#include "base/profiler.hpp"
#include "base/system.hpp"
#include "base/text.hpp"
#include "commands/command.hpp"
#include "commands/values.hpp"

namespace terrane {

Runner defineExport(Arguments arguments)
{
    const auto folder = arguments.world();
    const auto target = arguments.required("FILE", "", "The file to write, or the folder of a Minecraft save");
    const auto boxText = arguments.optional("--box", boxForm, "Instead of the export area, or the generator's bounds");
    const auto format =
        arguments.optional("--format", joined(exportFormats() | std::views::transform(&ExportFormat::id), "|"),
                           "Instead of the one that the extension tells");
    const auto replaces = arguments.flag("--force", "Replace an earlier file or save");
    const auto clips = arguments.flag("--clip", "Leave out what lies above or below Minecraft's height");
    const auto outsideText =
        arguments.withDefault("--outside", "void|ocean|vanilla", "void", "What Minecraft generates beyond the export");
    const auto border = arguments.flag("--border", "Put Minecraft's world border around the export");
    const auto shardText =
        arguments.withDefault("--shard", "I/N", "1/1", "Do only the Ith of N parts, counting from 1");
    return [=](Context& context) {
        const Result<const ExportFormat*> chosen = exportFormatFor(format->value_or(""), *target);
        if (!chosen)
            throw UsageError(chosen.error().message + " with --format");
        const auto* const outside = std::ranges::find(ExportRequest::outsideNames, lowered(*outsideText));
        if (outside == ExportRequest::outsideNames.end())
            throw UsageError(std::format("--outside takes void, ocean or vanilla, not {:?}", *outsideText));
        const ExportRequest request{*target,
                                    *chosen,
                                    boxText->transform(parseBox),
                                    *replaces,
                                    *clips,
                                    parseShard(*shardText),
                                    static_cast<ExportRequest::Outside>(outside - ExportRequest::outsideNames.begin()),
                                    *border};
        const ReadWorld world = context.read(*folder);
        const auto start = Clock::now();
        world.generator->sendWarningsTo({}); // The export's report has them.
        const auto [box, warnings, shardsToCome] = [&] {
            const Interruption interruption;
            return orAbort(exportWorld(*world.generator, *world.reader, request,
                                       {context.threads, Context::progress("Exporting"), interruption.token()}));
        }();
        const double seconds = std::chrono::duration<double>(Clock::now() - start).count();
        for (const std::string& warning : warnings)
            context.warn({warning});
        context.report({{"format", request.format->id},
                        {"box", {box.min.x, box.min.y, box.min.z, box.max.x, box.max.y, box.max.z}},
                        {"warnings", boost::json::array(warnings.begin(), warnings.end())},
                        {"shards_to_come", shardsToCome},
                        {"seconds", seconds},
                        {"peak_rss_mib", peakResidentBytes() >> 20}},
                       std::format("Wrote {} in {:.1f} s: {},{},{} to {},{},{}{}", *target, seconds, box.min.x,
                                   box.min.y, box.min.z, box.max.x, box.max.y, box.max.z,
                                   shardsToCome > 0 ? std::format("; shards to come: {}", shardsToCome) : ""));
    };
}

} // namespace terrane
