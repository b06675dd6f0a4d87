#include "widgets/browse_field.hpp"

#include <QHBoxLayout>
#include <QLineEdit>

namespace terrane {

BrowseField::BrowseField(QLineEdit* path, const std::function<void()>& browse) : button_(new QToolButton)
{
    button_->setText(tr("Browse…"));
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->addWidget(path);
    row->addWidget(button_);
    connect(button_, &QToolButton::clicked, this, browse);
}

} // namespace terrane
