#include "world/recover.hpp"
#include "base/system.hpp"
#include "commands/command.hpp"
#include "qt_text.hpp"

#include <QTemporaryDir>

namespace terrane {

Runner defineRecover(Arguments arguments)
{
    const auto folder = arguments.world();
    const auto target = arguments.required("NEW_WORLD", "", "A new or empty folder");
    return [=](Context& context) {
        const std::filesystem::path parent = fullPath(*target).parent_path();
        const QTemporaryDir scratch(pathToQt(parent / ".recovering-XXXXXX"));
        if (!scratch.isValid())
            abortWith("cannot write in {}: {}", parent.string(), scratch.errorString().toStdString());
        const auto [chunks, strokes, pieces, losses] =
            orAbort(recoverWorld(*folder, fullPath(*target), pathFromQt(scratch.path())));
        std::string text =
            std::format("Copied {} chunks, {} strokes and {} anchors to {}", chunks, strokes, pieces, *target);
        for (const std::string& loss : losses)
            text += '\n' + loss;
        context.report({{"chunks", chunks},
                        {"strokes", strokes},
                        {"pieces", pieces},
                        {"losses", boost::json::array(losses.begin(), losses.end())}},
                       text);
    };
}

} // namespace terrane
