#pragma once

#include <QFrame>

namespace terrane {

/// Says how to move, at every start until it is dismissed.
class FirstSteps : public QFrame {
    Q_OBJECT

public:
    FirstSteps();
};

} // namespace terrane
