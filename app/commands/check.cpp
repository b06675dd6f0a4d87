#include "world/check.hpp"
#include "base/text.hpp"
#include "commands/command.hpp"

namespace terrane {

Runner defineCheck(Arguments arguments)
{
    const auto folder = arguments.world();
    return [=](Context& context) {
        const std::vector<std::string> problems = checkWorld(*folder);
        if (context.json || problems.size() != 1)
            context.report(
                {{"ok", problems.empty()}, {"problems", boost::json::array(problems.begin(), problems.end())}},
                problems.empty() ? *folder + " is whole" : joined(problems, "\n"));
        if (!problems.empty())
            throw Abort(problems.front());
    };
}

} // namespace terrane
