#include "panels/banner.hpp"

#include "qt_text.hpp"

#include <QHBoxLayout>
#include <QLabel>
#include <QToolButton>

namespace terrane {

Banner::Banner(QWidget* parent) : QFrame(parent), label_(new QLabel), remedy_(new QToolButton)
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
    layout->addWidget(remedy_);
    layout->addWidget(dismiss);
    remedy_->setObjectName("remedy");
    connect(remedy_, &QToolButton::clicked, this, &Banner::remedyChosen);
    connect(dismiss, &QToolButton::clicked, this, &QWidget::hide);
    hide();
}

void Banner::report(const Error& error)
{
    label_->setText(sentence(error));
    remedy_->hide();
    reading_.setRemainingTime(std::chrono::seconds(4));
    show();
}

void Banner::retire()
{
    if (reading_.hasExpired() && label_->text() != tracked_)
        hide();
}

void Banner::track(const std::optional<Error>& problem, const QString& remedy)
{
    const QString text = problem ? sentence(*problem) : QString();
    if (text == tracked_)
        return;
    if (problem)
        report(*problem);
    else if (label_->text() == tracked_)
        hide();
    tracked_ = text;
    remedy_->setText(remedy);
    remedy_->setVisible(!remedy.isEmpty());
}

} // namespace terrane
