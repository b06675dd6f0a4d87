#pragma once

#include <QToolButton>

#include <functional>

class QLineEdit;

namespace terrane {

/// Has a field take a path as Explorer copies it, in quotes, and as guides give it, beginning with such as %APPDATA%.
void tidyTypedPaths(QLineEdit& field);

/// A line for a path, with a button beside it that calls `browse`.
class BrowseField : public QWidget {
public:
    BrowseField(QLineEdit* path, const std::function<void()>& browse);

    QToolButton* button() const { return button_; }

private:
    QToolButton* button_;
};

} // namespace terrane
