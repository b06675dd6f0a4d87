#include "widgets/browse_field.hpp"

#include <QHBoxLayout>
#include <QLineEdit>
#include <QRegularExpression>

namespace terrane {

void tidyTypedPaths(QLineEdit& field)
{
    QObject::connect(&field, &QLineEdit::textEdited, &field, [&field](QString path) {
        static const QRegularExpression quoted(R"re(^\s*"([^"]*)"\s*$)re");
        static const QRegularExpression variable(R"(^%(\w+)%)");
        path.replace(quoted, "\\1");
        if (const QRegularExpressionMatch found = variable.match(path); found.hasMatch())
            path.replace(0, found.capturedLength(),
                         qEnvironmentVariable(qPrintable(found.captured(1)), found.captured()));
        if (path != field.text()) {
            field.setText(path);
            field.setModified(true);
        }
    });
}

BrowseField::BrowseField(QLineEdit* path, const std::function<void()>& browse) : button_(new QToolButton)
{
    button_->setText(tr("Browse…"));
    tidyTypedPaths(*path);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->addWidget(path);
    row->addWidget(button_);
    connect(button_, &QToolButton::clicked, this, browse);
}

} // namespace terrane
