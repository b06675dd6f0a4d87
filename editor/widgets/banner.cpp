#include "widgets/banner.hpp"

#include "model/plugin_projects.hpp"

#include <QDir>
#include <QHBoxLayout>
#include <QLabel>
#include <QToolButton>

namespace terrane {

namespace {

constexpr const char* errorColour = "#8c2f2f";

} // namespace

Banner::Banner(QWidget* parent) : QFrame(parent), label_(new QLabel), fix_(new QToolButton), source_(new QToolButton)
{
    setObjectName("banner");

    label_->setObjectName("bannerText");
    label_->setTextFormat(Qt::PlainText);
    label_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label_->setWordWrap(true);
    auto* dismiss = new QToolButton;
    dismiss->setText(tr("Dismiss"));
    auto* layout = new QHBoxLayout(this);
    layout->addWidget(label_, 1);
    layout->addWidget(source_);
    layout->addWidget(fix_);
    layout->addWidget(dismiss);
    fix_->setObjectName("remedy");
    source_->setObjectName("openSource");
    connect(source_, &QToolButton::clicked, this, [this] { Q_EMIT sourceRequested(label_->text()); });
    connect(fix_, &QToolButton::clicked, this, &Banner::fixRequested);
    connect(dismiss, &QToolButton::clicked, this, &Banner::hideOrRestore);
    hide();
}

void Banner::report(const Error& error)
{
    display(sentence(error), errorColour);
}

void Banner::warn(const QString& text)
{
    display(text, "#6e5414");
}

void Banner::withdraw(const QString& text)
{
    if (label_->text() == text)
        hideOrRestore();
}

void Banner::display(const QString& text, const char* colour)
{
    setStyleSheet(QString("#banner { background: %1; } QLabel { color: white; }").arg(colour));
    label_->setText(text);
    const QString path = QDir::fromNativeSeparators(sourcePlacePattern().match(text).captured(1));
    const bool isInArchive = path.contains(".zip/") || path.contains(".jar/");
    const QString file = isInArchive ? QString() : path.section('/', -1);
    source_->setText(tr("Open %1").arg(plainMenuText(file)));
    source_->setVisible(!file.isEmpty());
    fix_->hide();
    readingTime_.setRemainingTime(std::chrono::seconds(4));
    show();
}

void Banner::expire()
{
    if (readingTime_.hasExpired() && label_->text() != tracked_)
        hideOrRestore();
}

void Banner::hideOrRestore()
{
    if (isHidden() || tracked_.isEmpty() || label_->text() == tracked_) {
        hide();
        return;
    }
    display(tracked_, errorColour);
    fix_->setVisible(!fix_->text().isEmpty());
}

void Banner::track(const std::optional<Error>& problem, const QString& fixLabel)
{
    const QString text = problem ? sentence(*problem) : QString();
    if (text == tracked_)
        return;
    if (problem)
        report(*problem);
    else if (label_->text() == tracked_)
        hide();
    tracked_ = text;
    fix_->setText(fixLabel);
    fix_->setVisible(!fixLabel.isEmpty());
}

} // namespace terrane
