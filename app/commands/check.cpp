#include "world/check.hpp"
#include "base/text.hpp"
#include "commands/command.hpp"
#include "edit/provenance.hpp"

namespace terrane {

Runner defineCheck(Arguments arguments)
{
    const auto folder = arguments.world();
    return [=](Context& context) {
        const std::vector<std::string> problems = checkWorld(*folder);
        // A changed or missing generator is a warning, not damage.
        const auto checkBuild = [&] {
            const auto reader = valueOrThrow(WorldReader::open(*folder, WorldReader::View::Snapshot));
            if (const auto change = changeOfProvenance(*reader, *valueOrThrow(context.startGenerator(*reader))))
                context.warn(change->message);
        };
        if (const Result<> checked = problems.empty() ? attempt(checkBuild) : Result<>(); !checked)
            context.warn(checked.error().message);
        if (context.json || problems.size() != 1)
            context.report(
                {{"ok", problems.empty()}, {"problems", boost::json::array(problems.begin(), problems.end())}},
                problems.empty() ? *folder + " is whole" : joined(problems, "\n"));
        if (!problems.empty())
            throwError(ErrorCode::Damaged, "{}", problems.front());
    };
}

} // namespace terrane
