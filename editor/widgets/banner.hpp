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
    /// For what is less than an error.
    void warn(const QString& text);
    /// The user has gone on. Hides a report that there has been time to read.
    void expire();
    /// For a problem that lasts: shows it once, and goes away with it.
    /// `remedy` is the text of a button beside it, if any.
    void track(const std::optional<Error>& problem, const QString& remedy = {});

Q_SIGNALS:
    void fixRequested();

private:
    void display(const QString& text, const char* colour);
    /// Takes a passing report away, and brings back the lasting problem that it covered.
    void hideOrRestore();

    QLabel* label_;
    QToolButton* fix_;

    QString tracked_;
    QDeadlineTimer reading_;
};

} // namespace terrane
