#include "world/recover.hpp"
#include "commands/command.hpp"
#include "system/interruption.hpp"

namespace terrane {

Runner defineRecover(Arguments arguments)
{
    const auto folder = arguments.world();
    const auto target = arguments.required("NEW_WORLD", "", "A new or empty folder");
    return [=](Context& context) {
        const auto [chunks, strokes, pieces, repairs, losses] = [&] {
            const Interruption interruption;
            return valueOrThrow(
                recoverWorld(*folder, *target, "void", {{}, Context::progress("Recovering"), interruption.token()}));
        }();
        std::string text =
            std::format("Copied {} chunks, {} strokes and {} anchors to {}", chunks, strokes, pieces, *target);
        if (repairs > 0)
            text += std::format("\nDamaged rows put right from the history: {}", repairs);
        for (const std::string& loss : losses)
            text += '\n' + loss;
        context.report({{"chunks", chunks},
                        {"strokes", strokes},
                        {"pieces", pieces},
                        {"repairs", repairs},
                        {"losses", boost::json::array(losses.begin(), losses.end())}},
                       text);
    };
}

} // namespace terrane
