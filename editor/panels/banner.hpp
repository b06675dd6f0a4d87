#pragma once

#include "base/result.hpp"

#include <QFrame>

class QLabel;

namespace terrane {

/// Shows an error above the view without stopping the user's work.
class Banner : public QFrame {
    Q_OBJECT

public:
    explicit Banner(QWidget* parent = nullptr);

    void report(const Error& error);
    /// For a problem that lasts: shows it once, and goes away with it.
    void track(const std::optional<Error>& problem);

private:
    QLabel* label_;
    QString tracked_;
};

} // namespace terrane
