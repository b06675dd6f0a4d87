#include "widgets/advanced_toggle.hpp"

#include <QFormLayout>

namespace terrane {

AdvancedToggle::AdvancedToggle(QFormLayout& form) : form_(form)
{
    setObjectName("advanced");
    setText(tr("Advanced"));
    setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    setIconSize({12, 12});
    setCheckable(true);
    setAutoRaise(true);
    setFocusPolicy(Qt::TabFocus);
    form.addRow(this);
    connect(this, &QToolButton::toggled, this, &AdvancedToggle::showRows);
}

void AdvancedToggle::showRows()
{
    setArrowType(isChecked() ? Qt::DownArrow : Qt::RightArrow);
    int own = 0;
    form_.getWidgetPosition(this, &own, nullptr);
    for (int row = own + 1; row < form_.rowCount(); ++row)
        form_.setRowVisible(row, isChecked());
}

} // namespace terrane
