#include "panels/field_legend.hpp"

#include "model/pictures.hpp"

#include <QGridLayout>
#include <QPainter>

namespace terrane {

FieldLegend::FieldLegend(const WindowContext& ui) : QWidget(&ui.view)
{
    setObjectName("fieldLegend");
    setAttribute(Qt::WA_TransparentForMouseEvents);
    auto* corner = new QGridLayout(&ui.view);
    corner->addWidget(this, 0, 0, Qt::AlignRight | Qt::AlignBottom);
    hide();
    connect(&ui.model.inspector, &Inspector::themeChanged, this, [this, &inspector = ui.model.inspector] {
        const std::optional<FieldView> field = inspector.field();
        legend_ = {inspector.chosenField(), field.value_or(FieldView()).ramp};
        setFixedSize(sizeOfLegend(legend_, 0));
        setVisible(field.has_value());
        update();
    });
}

void FieldLegend::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    paintLegend(painter, legend_, rect().adjusted(-2 * width(), -height(), 4, 4));
}

} // namespace terrane
