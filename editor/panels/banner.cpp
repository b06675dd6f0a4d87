#include "panels/banner.hpp"

#include "qt_text.hpp"

#include <QHBoxLayout>
#include <QLabel>
#include <QToolButton>

namespace terrane {

Banner::Banner(QWidget* parent) : QFrame(parent), label_(new QLabel)
{
    setObjectName("banner");
    setStyleSheet("#banner { background: #8c2f2f; } QLabel { color: white; }");
    label_->setObjectName("bannerText");
    label_->setTextFormat(Qt::PlainText);
    label_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label_->setWordWrap(true);
    auto* dismiss = new QToolButton;
    dismiss->setText(tr("Dismiss"));
    auto* layout = new QHBoxLayout(this);
    layout->addWidget(label_, 1);
    layout->addWidget(dismiss);
    connect(dismiss, &QToolButton::clicked, this, &QWidget::hide);
    hide();
}

void Banner::report(const Error& error)
{
    label_->setText(sentence(error));
    show();
}

void Banner::track(const std::optional<Error>& problem)
{
    const QString text = problem ? sentence(*problem) : QString();
    if (text == tracked_)
        return;
    if (problem)
        report(*problem);
    else if (label_->text() == tracked_)
        hide();
    tracked_ = text;
}

} // namespace terrane
