#include "system/process.hpp"

#include <array>
#include <cstdio>

namespace terrane {

OutputReader::OutputReader(ChildProcess& helper, Listener listener)
{
    Source source = sourceOf(helper);
    if (!source)
        return;
    thread_ = std::jthread([source = std::move(source), listener = std::move(listener)](const std::stop_token& stop) {
        std::string pending;
        std::array<char, 16384> buffer{};
        for (;;) {
            const bool isLast = stop.stop_requested();
            const std::optional<std::size_t> count = source(buffer);
            pending.append(buffer.data(), count.value_or(0));
            const std::size_t whole =
                count > 0U && pending.size() < 2 * buffer.size() ? pending.rfind('\n') + 1 : pending.size();
            if (whole > 0) {
                std::ignore = std::fwrite(pending.data(), 1, whole, stderr);
                listener(std::string_view(pending).substr(0, whole));
                pending.erase(0, whole);
            }
            if (!count || (count == 0U && isLast))
                return;
        }
    });
}

} // namespace terrane
