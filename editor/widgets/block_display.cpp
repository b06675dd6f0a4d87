#include "widgets/block_display.hpp"

#include "model/qt_text.hpp"

namespace terrane {

QString displayName(Block block)
{
    QString name = toQt(block.state());
    if (!name.startsWith("minecraft:"))
        return name;
    name = name.section(':', 1).replace('_', ' ').replace('[', " [");
    return name.left(1).toUpper() + name.mid(1);
}

} // namespace terrane
