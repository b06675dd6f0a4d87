#pragma once

#include <QFrame>

namespace terrane {

/// A bar that explains how to move. It shows at every start until it is dismissed.
class FirstSteps : public QFrame {
    Q_OBJECT

public:
    FirstSteps();
};

} // namespace terrane
