#include "base/text.hpp"
#include "commands/command.hpp"

namespace terrane {

Runner definePlugin(Arguments arguments)
{
    arguments.subcommand("list", "List every plugin found, and why any failed");
    return [](Context& context) {
        boost::json::array plugins;
        std::vector<std::string> lines;
        for (const PluginRecord& record : context.plugins().records()) {
            plugins.push_back(boost::json::object{
                {"id", record.id},
                {"kind", record.kind},
                {"version", record.version},
                {"name", record.name},
                {"path", record.path.string()},
                {"error", record.error ? boost::json::value(record.error->message) : boost::json::value()}});
            lines.push_back(
                record.error ? std::format("{:<16} {}: {}", "(not loaded)", record.path.string(), record.error->message)
                             : std::format("{:<16} {} version {}, {}", record.id, record.kind, record.version,
                                           record.path.string()));
        }
        context.report({{"plugins", plugins}}, joined(lines, "\n"));
    };
}

} // namespace terrane
