#pragma once

#include <QToolButton>

class QFormLayout;

namespace terrane {

/// A form's row that shows and hides the rows beneath it, which a map maker seldom needs.
class AdvancedToggle : public QToolButton {
public:
    /// Appends itself to the form.
    explicit AdvancedToggle(QFormLayout& form);

    /// Call this after rows have been added beneath it.
    void showRows();

private:
    QFormLayout& form_;
};

} // namespace terrane
