#pragma once

#include "base/result.hpp"

#include <QDeadlineTimer>
#include <QFrame>

class QLabel;
class QToolButton;

namespace terrane {

/// Shows an error above the view without stopping the user's work.
class Banner : public QFrame {
    Q_OBJECT

public:
    explicit Banner(QWidget* parent = nullptr);

    void report(const Error& error);
    void warn(const QString& text);
    /// Hides this warning, if it is the one that shows.
    void withdraw(const QString& text);
    /// Hides a report or a warning once the user has had time to read it.
    void expire();
    /// Shows a lasting problem once, and hides it when the problem ends.
    /// A `fixLabel` adds a button, which emits `fixRequested`.
    void track(const std::optional<Error>& problem, const QString& fixLabel = {});

Q_SIGNALS:
    void fixRequested();
    /// The user wants to see the source file that this message names.
    void sourceRequested(const QString& message);

private:
    void display(const QString& text, const char* colour);
    /// Hides a one-off report, and brings back the lasting problem that it covered.
    void hideOrRestore();

    QLabel* label_;
    QToolButton *fix_, *source_;

    QString tracked_;
    QDeadlineTimer readingTime_;
};

} // namespace terrane
