#include "host/backtrace.hpp"

#include "base/text.hpp"
#include "formats/bytes.hpp"
#include "system/file_names.hpp"
#include "system/files.hpp"
#include "system/process.hpp"
#include "system/shared_library.hpp"

namespace terrane {

std::string describeFrames(const PluginFile& library, std::span<const std::uint64_t> offsets, const HostPaths& paths)
{
    if (offsets.empty() || paths.addressReader.empty() || paths.temporary.empty())
        return {};
    const Result<std::string> printed = attempt([&] {
        const TemporaryFolder scratch(paths.temporary / "terrane-");
        writeFile(scratch.path() / "library", library.bytes);
        std::vector<std::string> command{
            paths.addressReader.string(), "--functions", "--inlines", "--demangle", "-e", "library"};
        for (const std::uint64_t offset : offsets)
            command.push_back(std::format("{:#x}", SharedLibrary::linkedAddress(library.bytes) + offset));
        const ChildProcess reader(command, ChildProcess::Role::Tool, scratch.path());
        return reader.wait() ? reader.output() : "";
    });
    const std::string output = printed.value_or("");
    std::string text;
    std::string_view function;
    std::string last;
    // It prints a function's name, and then its file and line.
    for (const std::string_view line : linesOf(output)) {
        const std::string place = portablePath(line.substr(0, line.find(" (discriminator")));
        const bool isPlace = isAbsoluteAnywhere(place) && parseNumber<int>(place.substr(place.rfind(':') + 1)) > 0;
        const bool isOwn = !place.contains("/include/terrane/") && !place.contains("/include/c++/") &&
                           !place.starts_with("/usr/include/");
        if (isPlace && isOwn && std::exchange(last, place) != place)
            text += std::format("\n    {} {}, in {:.80}", text.empty() ? "at" : "called from", place, function);
        function = line;
    }
    return text;
}

} // namespace terrane
